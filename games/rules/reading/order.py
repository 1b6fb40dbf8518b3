"""A legal order of moves that leads to a board, found by taking the moves back."""

from collections.abc import Iterator, Sequence

from games.rules.reading.errors import ImpossibleGridError, UnreadableError
from games.rules.variant import Variant

MAX_STEPS = 20_000

Heights = tuple[int, ...]


def move_order(variant: Variant, board: bytes, names: Sequence[str]) -> list[int]:
    """The cells in playing order. `board` is as in `Position`, and has the right counts."""
    filled = [cell for cell, owner in enumerate(board) if owner]
    if variant.gravity:
        for cell in filled:
            if cell >= variant.width and not board[cell - variant.width]:
                below = variant.square(cell - variant.width)
                raise ImpossibleGridError(
                    f"The disc on {variant.square(cell)} floats: {below} is empty."
                )
    if not filled:
        return []
    last = _possible_last_cells(variant, board, filled, names)
    if variant.gravity:
        return _unstack(variant, board, set(last), names)
    filled.sort(key=lambda cell: cell == last[-1])
    seats = range(variant.players)
    owned = [iter([cell for cell in filled if board[cell] == seat + 1]) for seat in seats]
    return [next(owned[ply % variant.players]) for ply in range(len(filled))]


def _possible_last_cells(
    variant: Variant, board: bytes, filled: list[int], names: Sequence[str]
) -> list[int]:
    """The last mover's cells without which nobody has a line."""
    mover = (len(filled) - 1) % variant.players + 1
    last = {cell for cell in filled if board[cell] == mover}
    for line in _lines(variant, board, filled):
        ends = f"from {variant.square(line[0])} to {variant.square(line[-1])}"
        owner = board[line[0]]
        if owner != mover:
            raise ImpossibleGridError(
                f"{names[owner - 1]} has a line {ends}, but by the counts {names[mover - 1]} "
                "moved after the game had ended."
            )
        covered = {cell for cell in line if any(board[cell + variant.width :: variant.width])}
        last &= set(line) - covered if variant.gravity else set(line)
        if not last:
            raise ImpossibleGridError(
                f"{names[owner - 1]} has a line {ends}, but play went on after the game had ended."
            )
    return sorted(last)


def _lines(variant: Variant, board: bytes, filled: list[int]) -> Iterator[range]:
    """Every K cells in a row that one player holds."""
    width, span = variant.width, variant.k - 1
    for start in filled:
        for across, up in ((1, 0), (0, 1), (1, 1), (-1, 1)):
            step = up * width + across
            line = range(start, start + step * variant.k, step)
            fits = 0 <= start % width + across * span < width and line[-1] < variant.size
            if fits and all(board[cell] == board[start] for cell in line):
                yield line


def _unstack(variant: Variant, board: bytes, last: set[int], names: Sequence[str]) -> list[int]:
    """A depth-first search over the columns' heights, which never tries the same heights twice."""
    width = variant.width
    columns = [board[column::width].rstrip(b"\0") for column in range(width)]
    total = sum(map(len, columns))
    debts = [_debts(column, variant.players) for column in columns]
    dead_ends: set[Heights] = set()
    taken: list[int] = []

    def take_back(heights: Heights) -> bool:
        if len(taken) == total:
            return True
        if len(dead_ends) > MAX_STEPS:
            raise UnreadableError(
                f"No order of moves that builds this grid was found in {MAX_STEPS:,} tries. "
                "Give the moves instead."
            )
        for column in choices(heights):
            cell = (heights[column] - 1) * width + column
            lower = (*heights[:column], heights[column] - 1, *heights[column + 1 :])
            if lower not in dead_ends and (taken or cell in last):
                taken.append(cell)
                if take_back(lower):
                    return True
                taken.pop()
        dead_ends.add(heights)
        return False

    def choices(heights: Heights) -> Iterator[int]:
        mover = (total - len(taken) - 1) % variant.players + 1
        tops = [c for c, height in enumerate(heights) if height and columns[c][height - 1] == mover]
        yield from sorted(tops, key=lambda column: -debts[column][heights[column]])

    if take_back(tuple(map(len, columns))):
        return taken[::-1]
    stuck = min(dead_ends, key=sum)
    tops = [variant.square((height - 1) * width + c) for c, height in enumerate(stuck) if height]
    raise ImpossibleGridError(
        f"No order of turns builds this grid. Taking moves back stops at move {sum(stuck)}, which "
        f"was {names[(sum(stuck) - 1) % variant.players]}'s but cannot be {' or '.join(tops)}."
    )


def _debts(column: bytes, players: int) -> list[int]:
    """For each height, the moves that other columns must supply between this column's discs."""
    debts = [0]
    for below, above in zip(bytes((players,)) + column, column, strict=False):
        debts.append(debts[-1] + (above - below - 1) % players)
    return debts
