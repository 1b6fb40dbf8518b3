"""Cutting lines into passages of one position each, without waiting on a pipe."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from games.rules.errors import RulesError
from games.rules.reading.documents import DOCUMENT
from games.rules.reading.drawing import RULE, board_rows, cells_of, count_labels, is_row
from games.rules.reading.grid import Row
from games.rules.reading.moves import MOVE_NUMBER, read_moves
from games.rules.reading.text import MAX_DOCUMENT, MORE, PAUSE, STRING, Line
from games.rules.variant import MAX_SIDE, Variant

_MOVE = re.compile(r"(?:1?[0-9]|[a-zA-Z][0-9]{0,2}),?")
_NUMBERED = re.compile(r"[0-9]{1,3}[.)]\s*[a-sA-S](?! \W )")


class Cutter(NamedTuple):
    variant: Variant
    from_zero: bool
    alone: bool = False
    """Whether there is just one position, which may be of any variant."""

    def passages(self, lines: Iterable[Line]) -> Iterator[tuple[int, str | list[Row]]]:
        """The number of each passage's first line, with its text or its grid's rows."""
        block: list[Line] = []
        depth, after_grid = 0, False
        for line in chain(lines, [None]):
            if block and not (line and self._continues(block, line, depth)):
                texts = [each.text for each in block]
                if _depth(texts[0]) > 0 or _NUMBERED.match(texts[0]) or _MOVE.fullmatch(texts[0]):
                    after_grid = False
                    yield block[0].number, "\n".join(texts)
                elif texts[2:] and (rows := board_rows(texts, self.variant))[2:]:
                    after_grid = line == PAUSE
                    yield block[0].number, rows
                else:
                    for number, text, _ in block:
                        # On a pipe, a grid's labels may come after it has been answered.
                        if not (RULE.fullmatch(text) or (after_grid and self._is_labels(text))):
                            after_grid = False
                            yield number, text
                block, depth = [], 0
            if line and line.text:
                depth += _depth(line.text) if depth or DOCUMENT.match(line.text) else 0
                block.append(line)

    def _continues(self, block: list[Line], line: Line, depth: int) -> bool:
        if depth > 0:
            # A document that was cut short must not swallow the positions under it.
            inside = line.whole[:1] in " \t[]})\"'" or block[-1].text[-1] in "[({,:"
            return (inside or self.alone) and len(block) < MAX_DOCUMENT // 10
        texts = [each.text for each in block]
        if _NUMBERED.match(texts[0]):
            due = len(MOVE_NUMBER.findall(" ".join(texts))) + 1
            return bool(re.match(rf"{due}[.)]", line.text)) or (not line.text and line != PAUSE)
        if self.alone and _MOVE.fullmatch(texts[0]):
            return not line.text or bool(_MOVE.fullmatch(line.text))
        if len(block) > 3 * MAX_SIDE or not self._is_drawn(texts[0]):
            return False
        if not line.text:
            rows = board_rows(texts, self.variant)
            spaced = [line.number - each.number for each in block[-2:]] == [3, 1]
            awaited = line != PAUSE or (rows and 0 <= len(rows[0]) - self.variant.width <= 4)
            return line == MORE or spaced or bool(awaited and len(rows) < self.variant.height)
        # A line like the row above is a row too, so that a slip in it is named.
        last = next((text for text in reversed(texts) if not RULE.fullmatch(text)), texts[-1])
        row, above = (cells_of(text, self.variant.width) for text in (line.text, last))
        alike = len(row) == len(above) and (is_row(row) or {*row} & {*above} - {*"123456789"})
        return bool(alike and not count_labels(above)) or self._is_drawn(line.text)

    def _is_drawn(self, text: str) -> bool:
        """Whether a line is a rule, labels or a row, rather than moves or a whole board."""
        row = cells_of(text, self.variant.width)
        if RULE.fullmatch(text) or self._is_labels(text) or (self.alone and is_row(row)):
            return True
        if not is_row(row) or len(row) == self.variant.size:
            return False
        with suppress(RulesError):
            read_moves(text, self.variant, self.from_zero)
            return False
        return not (self.variant.gravity and re.fullmatch(r"[1-9,;\s]+", text))

    def _is_labels(self, text: str) -> bool:
        count = count_labels(cells_of(text, self.variant.width))
        return count > 0 if self.alone else count == self.variant.width


def _depth(text: str) -> int:
    bare = re.sub(STRING, "", text)
    return sum(map(bare.count, "[{(")) - sum(map(bare.count, "]})"))
