"""Rows of symbols, as a position. One symbol is the empty cell, and every other is a player's."""

from collections import Counter
from dataclasses import replace
from itertools import permutations

from games.rules.position import Position
from games.rules.reading.errors import ImpossibleGridError, UnreadableError
from games.rules.reading.order import move_order
from games.rules.reading.result import Reading, counted, quoted
from games.rules.variant import CONNECT4, GOMOKU, TICTACTOE, Variant

Row = list[str]

EMPTY = (*".·•_-+*□⬜⬛0", "")
# The pieces that may share a grid, in their usual playing order.
_DIGITS, _COLOURS = tuple("123"), tuple("R🔴🟥Y🟡🟨🟠🔵🟦🟢🟩🟣GB⚫●W⚪○")
_FAMILIES = (_DIGITS, ("1", "-1"), tuple("X×✕❌O⭕◯○△▲🔺TZ"), _COLOURS)
SYMBOLS = frozenset(EMPTY).union(*_FAMILIES)

_USUAL_GAMES = {(game.width, game.height): game for game in (CONNECT4, TICTACTOE, GOMOKU)}


def read_grid(rows: list[Row], variant: Variant) -> Reading:
    """`rows` has the top row first. A grid of another size changes the variant."""
    width, height = Counter(map(len, rows)).most_common(1)[0][0], len(rows)
    for number, row in enumerate(rows, start=1):
        if strange := [cell for cell in row if cell not in SYMBOLS]:
            raise UnreadableError(f"Row {number} has {quoted(strange[0])}, which is not a piece.")
        if len(row) != width:
            found = counted(len(row), "cell")
            raise UnreadableError(f"Row {number} from the top has {found}, not {width}.")
    if (width, height) != (variant.width, variant.height):
        k = min(variant.k, max(width, height))
        variant = _USUAL_GAMES.get((width, height)) or Variant(width, height, k, variant.gravity)
    cells = [cell for row in reversed(rows) for cell in row]
    counts = Counter(cells)
    empty = next((symbol for symbol in EMPTY if symbol in counts), "")
    if empty not in counts and counts.keys() & _COLOURS:
        # Beside colours, a ring or a disc may be the hole: the one that leaves the players level.
        holes = [*(hole for hole in "⚪⚫O◯○" if hole in counts), ""]
        empty = min(holes, key=lambda hole: _uneven([counts[s] for s in counts if s != hole]))
    del counts[empty]
    family = next((each for each in _FAMILIES if set(counts) <= set(each)), None)
    if family is None or len(counts) > 3:
        found = ", ".join(map(quoted, sorted(set(cells))))
        raise UnreadableError(f"The grid mixes kinds of piece or of empty cell: {found}.")
    return _play(cells, {piece: counts[piece] for piece in family if piece in counts}, variant)


def _play(cells: Row, counts: dict[str, int], variant: Variant) -> Reading:
    """`counts` has the pieces in their usual order."""
    variant = replace(variant, players=max(variant.players, len(counts)))
    total, pieces = sum(counts.values()), tuple(counts)
    numbered, coloured = counts.keys() <= {*_DIGITS}, counts.keys() <= {*_COLOURS}
    due = [len(range(seat, total, variant.players)) for seat in range(variant.players)]
    orders = [_DIGITS[: len(pieces)]] if numbered else permutations(pieces)
    fitting = [order for order in orders if [*map(counts.get, order)] == [n for n in due if n]]
    found = " and ".join(f"{counts[piece]} of {piece}" for piece in pieces)
    refusal = ImpossibleGridError(
        f"The grid has {found}. After {counted(total, 'move')} the players would have "
        f"{' and '.join(map(str, due))}{', with 1 moving first' if numbered else ''}."
    )
    size = f"{variant.width}×{variant.height}"
    # No custom says which colour starts, so a grid that only another order can reach is read so.
    for order in fitting if coloured else fitting[:1]:
        board = bytes(order.index(cell) + 1 if cell in counts else 0 for cell in cells)
        try:
            history = move_order(variant, board, order)
        except ImpossibleGridError as error:
            refusal = error if order == fitting[0] else refusal
            continue
        form = f"a {size} grid of {counted(total, 'piece')}, top row first"
        form += f", with {order[0]} moving first, in one possible order of moves" if total else ""
        note = "" if order == pieces else f"Only with {order[0]} moving first is this grid legal."
        position = Position.start(variant).play_all(map(variant.move_to, history))
        return Reading(position, form).noting(note)
    raise refusal


def _uneven(counts: list[int]) -> bool:
    return max(counts, default=0) - (min(counts) if counts[1:] else 0) > 1
