"""Black's forbidden points in renju."""

from collections.abc import Callable
from enum import StrEnum
from functools import cache, lru_cache
from operator import itemgetter
from typing import Any, NamedTuple

EMPTY, BLACK, WHITE = range(3)
# A five through a point reaches four points from it, and the fifth tells it from an overline.
_CENTRE = 5
_DIRECTIONS = ((1, 0), (0, 1), (1, 1), (1, -1))


class Foul(StrEnum):
    DOUBLE_THREE = "double_three"
    DOUBLE_FOUR = "double_four"
    OVERLINE = "overline"

    @property
    def label(self) -> str:
        return "an overline" if self is Foul.OVERLINE else f"a {self.replace('_', ' ')}"


class _Shape(NamedTuple):
    """What a black stone makes along one line."""

    run: int
    fours: int
    open_four_at: tuple[int, ...]
    """The places in the line at which one more stone would make an open four."""


def foul(board: bytes, width: int, cell: int) -> Foul | None:
    """The foul that a black stone on an empty point would be. Making five is never one."""
    # The edge blocks a line as a white stone does.
    return _foul(board + bytes((WHITE,)), _lines(width, len(board) // width), cell)


_Lines = tuple[tuple[tuple[list[int], Callable[[bytes], Any]], ...], ...]


def _foul(board: bytes, lines: _Lines, cell: int) -> Foul | None:
    shapes = _shapes(board, lines, cell)
    if any(shape.run == 5 for shape in shapes):
        return None
    if any(shape.run > 5 for shape in shapes):
        return Foul.OVERLINE
    if sum(shape.fours for shape in shapes) > 1:
        return Foul.DOUBLE_FOUR
    threes = [
        [cells[place] for place in shape.open_four_at]
        for (cells, _), shape in zip(lines[cell], shapes, strict=True)
        if shape.open_four_at
    ]
    if len(threes) < 2:
        return None
    after = board[:cell] + bytes((BLACK,)) + board[cell + 1 :]
    real = sum(any(_extends_a_three(after, lines, point) for point in three) for three in threes)
    return Foul.DOUBLE_THREE if real > 1 else None


def _extends_a_three(board: bytes, lines: _Lines, cell: int) -> bool:
    """A three counts only if a legal move, which does not also make five, makes it an open four."""
    makes_five = any(shape.run == 5 for shape in _shapes(board, lines, cell))
    return not makes_five and _foul(board, lines, cell) is None


def _shapes(board: bytes, lines: _Lines, cell: int) -> list[_Shape]:
    return [_shape(bytes(read(board))) for _, read in lines[cell]]


@cache  # Of at most 3^10 lines.
def _shape(line: bytes) -> _Shape:
    line = _with_stone(line, _CENTRE)
    fours = _fours(line)
    open_four_at = tuple(
        place for place in _empty_places(line) if 2 in _fours(_with_stone(line, place)).values()
    )
    return _Shape(len(_run(line)), len(fours), () if fours else open_four_at)


def _fours(line: bytes) -> dict[frozenset[int], int]:
    """Each four through the centre, and in how many ways it becomes five. An open one has two."""
    fours: dict[frozenset[int], int] = {}
    for place in _empty_places(line):
        if len(run := _run(_with_stone(line, place))) == 5 and place in run:
            stones = frozenset(run) - {place}
            fours[stones] = fours.get(stones, 0) + 1
    return fours


def _run(line: bytes) -> range:
    """The unbroken black stones through the centre."""
    stone = bytes((BLACK,))
    after = line[_CENTRE:]
    return range(len(line[:_CENTRE].rstrip(stone)), len(line) - len(after.lstrip(stone)))


def _empty_places(line: bytes) -> list[int]:
    return [place for place in range(1, len(line) - 1) if line[place] == EMPTY]


def _with_stone(line: bytes, place: int) -> bytes:
    return line[:place] + bytes((BLACK,)) + line[place + 1 :]


@lru_cache(maxsize=8)
def _lines(width: int, height: int) -> _Lines:
    """For each point, its four lines: their cells, and a function that reads them off a board."""

    def line(x: int, y: int, dx: int, dy: int) -> tuple[list[int], Callable[[bytes], Any]]:
        points = [(x + step * dx, y + step * dy) for step in range(-_CENTRE, _CENTRE + 1)]
        cells = [y * width + x if 0 <= x < width and 0 <= y < height else -1 for x, y in points]
        return cells, itemgetter(*cells)

    return tuple(
        tuple(line(x, y, *direction) for direction in _DIRECTIONS)
        for y in range(height)
        for x in range(width)
    )
