"""What a position is worth when a search stops before the end of the game.

A window is K cells in a line. It scores only while one player alone has pieces in it.
Where a longer line wins nothing, that player must also have no piece on a flank: the cell just
beyond either end.
"""

from dataclasses import dataclass
from functools import lru_cache

from games.rules import CONNECT4, Variant

WIN = 10_000_000
"""Above any sum of windows. A win is worth this plus the cells empty before the winning move."""

# By the number of pieces that a window still lacks.
_NEARNESS = {0: 600, 1: 110, 2: 34, 3: 6}
_CENTRE_SQUARE = 6
_CENTRE_COLUMN = 24


@dataclass(frozen=True, slots=True)
class Scoring:
    """Points from one player's side."""

    own: tuple[int, ...]
    """For a window with 0, 1, ... K of the player's pieces."""
    theirs: tuple[int, ...]
    """For a window with 0, 1, ... K of one opponent's pieces."""
    own_cell: tuple[int, ...]
    """For each of the player's pieces, by its cell."""
    their_cell: tuple[int, ...]


_CLASSIC = Scoring(
    own=(0, 0, 5, 10, 100),
    theirs=(0, 0, 0, -8, 0),
    own_cell=(0, 0, 0, 3, 0, 0, 0) * CONNECT4.height,
    their_cell=(0,) * CONNECT4.size,
)


@lru_cache(maxsize=32)
def standard_scoring(variant: Variant) -> Scoring:
    """Opponents together weigh as much as the player does."""
    own = (0, *(n + _NEARNESS.get(variant.k - n, 0) for n in range(1, variant.k + 1)))
    distances = [off_centre(variant, cell) for cell in range(variant.size)]
    near, far = min(distances), max(distances)
    bonus = _CENTRE_COLUMN if variant.gravity else _CENTRE_SQUARE
    cells = tuple(round(bonus * (far - each) / (far - near)) for each in distances)
    rivals = variant.players - 1
    return Scoring(own, tuple(-n // rivals for n in own), cells, tuple(-n // rivals for n in cells))


def algorithm_scoring(variant: Variant) -> Scoring:
    """What minimax, alpha-beta, MaxN and Paranoid use: on Connect Four, the classic points."""
    return _CLASSIC if variant == CONNECT4 else standard_scoring(variant)


def off_centre(variant: Variant, cell: int) -> float:
    """The distance of a cell from the centre: with gravity, from the centre column."""
    row, column = divmod(cell, variant.width)
    across, up = column - (variant.width - 1) / 2, row - (variant.height - 1) / 2
    return abs(complex(across, 0 if variant.gravity else up))


def needs_exact_line(variant: Variant, seat: int) -> bool:
    return not variant.rule.wins(seat, variant.k + 1, variant.k)


def flanks(variant: Variant, window: range) -> list[int]:
    """The cell beyond each end of a window, or -1 where that is off the board."""
    width = variant.width
    return [
        cell if 0 <= cell < variant.size and abs(cell % width - end % width) <= 1 else -1
        for end, cell in ((window[0], window[0] - window.step), (window[-1], window.stop))
    ]


def windows(variant: Variant) -> list[range]:
    """The cells of every window."""
    width, span = variant.width, variant.k - 1
    return [
        range(cell, cell + (up * width + across) * variant.k, up * width + across)
        for across, up in ((1, 0), (0, 1), (1, 1), (-1, 1))
        for cell in range(variant.size)
        if 0 <= cell % width + across * span < width and cell // width + up * span < variant.height
    ]
