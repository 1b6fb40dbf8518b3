"""Grouping lines into passages, each of which holds one position, without waiting on a pipe."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from games.rules.reading.moves import MOVE_NUMBER
from games.rules.reading.rows import (
    Row,
    board_rows,
    is_column_labels,
    is_numeric,
    is_rule,
    parse_row,
)
from games.rules.reading.text import MAX_LINE, Line
from games.rules.variant import MAX_SIDE, MIN_SIDE, Variant

_MOST_GRID_LINES = 3 * MAX_SIDE
_NUMBERED_SQUARES = re.compile(r"[0-9]{1,3}[.)]\s*[a-zA-Z]")


@dataclass(frozen=True, slots=True)
class Passage:
    number: int
    """Of its first line."""
    text: str = ""
    rows: list[Row] | None = None
    """A grid's cells, top row first, in place of `text`."""


def find_passages(
    lines: Iterable[Line | None], variant: Variant, *, from_zero: bool, alone: bool = False
) -> Iterator[Passage]:
    """None among the lines is a pause. A grid that is `alone` outlasts pauses and blank lines."""
    drawing = _Drawing(variant, from_zero, alone)
    game: Passage | None = None
    for line in lines:
        if line is not None and game is not None and _continues(game, line):
            game = Passage(game.number, f"{game.text} {line.text}")
            continue
        if game is not None:
            yield game
            game = None
        if line is None or not line.text:
            if not alone and drawing.can_end(paused=line is None):
                yield from drawing.finish()
        elif not drawing.take(line):
            yield from drawing.finish()
            if _NUMBERED_SQUARES.match(line.text):
                game = Passage(line.number, line.text)
            elif not drawing.take(line):
                yield Passage(line.number, line.text)
    yield from drawing.finish()
    if game is not None:
        yield game


def _continues(game: Passage, line: Line) -> bool:
    """Whether a line carries on a numbered game."""
    number = MOVE_NUMBER.match(line.text)
    due = len(MOVE_NUMBER.findall(game.text)) + 1
    return len(game.text) <= MAX_LINE and (not line.text or bool(number and int(number[1]) == due))


@dataclass(slots=True)
class _Drawing:
    """The lines so far that may be a grid. Column labels and rows of digits may yet be moves."""

    variant: Variant
    from_zero: bool
    alone: bool
    lines: list[Line] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    just_ended: bool = False

    def take(self, line: Line) -> bool:
        text = line.text
        if len(self.lines) == _MOST_GRID_LINES or len(text) > MAX_LINE:
            return False
        row = parse_row(text, self.variant)
        if row is not None and self._fits(row):
            self.rows.append(row)
        elif is_column_labels(text):
            if self.just_ended:
                return True
            if self.lines and not self.rows and not is_rule(self.lines[-1].text):
                return False
        elif not is_rule(text):
            self.just_ended = False
            return False
        self.lines.append(line)
        return True

    def can_end(self, *, paused: bool) -> bool:
        rows, variant = self._rows, self.variant
        self.just_ended &= paused
        if len(rows) >= variant.height or (len(rows) == 1 and len(rows[0]) >= variant.size):
            return True
        awaited = bool(rows) and (not is_numeric(rows[0]) or len(rows[0]) - variant.width in (0, 1))
        return paused and not awaited

    def finish(self) -> Iterator[Passage]:
        lines, rows = self.lines, self._rows
        self.lines, self.rows = [], []
        if len(rows) >= MIN_SIDE or (len(rows) == 2 and not is_numeric(rows[0])):
            self.just_ended = True
            yield Passage(lines[0].number, rows=rows)
        else:
            yield from (Passage(n, text) for n, text, _ in lines if not is_rule(text))

    @property
    def _rows(self) -> list[Row]:
        return board_rows(self.rows, self.variant)

    def _fits(self, row: Row) -> bool:
        if len(row) > MAX_SIDE + 4 or len(row) == self.variant.size > 4 * MIN_SIDE + 3:
            return False
        if not is_numeric(row) or not self.variant.gravity or "" in row:
            return True
        # With gravity, a top row with no 0 is a full board, and among other positions it is moves.
        if not self._rows:
            return self.alone or ("0" in row and not self.from_zero)
        return len(row) == len(self.rows[-1])
