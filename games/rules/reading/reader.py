"""One position from a paste or an upload, or each position in a stream."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from io import BufferedIOBase, BytesIO
from itertools import takewhile
from typing import NamedTuple

from games.rules.errors import RulesError
from games.rules.reading.errors import UnreadableError
from games.rules.reading.forms import is_title, read_passage
from games.rules.reading.passages import Passage, find_passages
from games.rules.reading.result import Reading, quoted
from games.rules.reading.text import Line, read_lines
from games.rules.variant import Variant

MAX_BYTES = 32_000
MAX_LINES = 1000
"""For `read_position`. A stream may be of any length."""

_MOST_TITLE_LINES = 10
_WRITTEN_VARIANT = re.compile(r"\b[0-9]{1,2}x[0-9]{1,2}k[0-9]{1,2}g?(?:p3)?\b")
_ONE_MOVE = re.compile(r"(?:[0-9]|1[0-9]|[a-zA-Z][0-9]{0,2}),?")


@dataclass(frozen=True, slots=True)
class Title:
    """Prose above the first position."""

    text: str

    @property
    def description(self) -> str:
        return f"Skipped {quoted(self.text)} as a title."


class Entry(NamedTuple):
    line: int
    content: Reading | Title | RulesError


def read_position(source: str | bytes, variant: Variant, *, from_zero: bool = False) -> Reading:
    """The one position in a text or a file. Raises only `RulesError`.

    The position has another variant if a grid's size, a link or a heading calls for it.
    """
    lines = _lines_of(source)
    passages = list(find_passages(lines, variant, from_zero=from_zero, alone=True))
    titles = list(takewhile(lambda each: is_title(each, variant), passages[:_MOST_TITLE_LINES]))
    notes = [Title(title.text).description for title in titles]
    headings = [line.comment for line in lines] + [title.text for title in titles]
    named = _WRITTEN_VARIANT.search(" ".join(headings))
    if named and Variant.parse(named[0]) != variant:
        reading = read_position(source, Variant.parse(named[0]), from_zero=from_zero)
        return replace(reading, notes=(f"The text names the game {named[0]}.", *reading.notes))
    if titles and len(titles) == len(passages):
        raise UnreadableError(f"{quoted(titles[0].text)} is not a list of moves or a grid.")
    passage = _only(passages[len(titles) :], variant, from_zero)
    reading = read_passage(passage, variant, from_zero=from_zero, adapt=True)
    return replace(reading, notes=(*notes, *reading.notes))


def read_each(
    stream: BufferedIOBase, variant: Variant, *, from_zero: bool = False
) -> Iterator[Entry]:
    """Each position of the variant as soon as it has arrived, or why a line holds none."""
    titles: list[Passage] = []
    started, scored_run = False, 0
    for passage in find_passages(read_lines(stream), variant, from_zero=from_zero):
        if not started and len(titles) < _MOST_TITLE_LINES and is_title(passage, variant):
            titles.append(passage)
            yield Entry(passage.number, Title(passage.text))
            continue
        started = True
        try:
            reading = read_passage(
                passage, variant, from_zero=from_zero, adapt=False, scored_run=scored_run
            )
        except RulesError as error:
            yield Entry(passage.number, error)
        else:
            scored_run = scored_run + 1 if reading.scored else 0
            yield Entry(passage.number, reading)
    if titles and not started:
        yield Entry(titles[0].number, UnreadableError("No position follows this line."))


def _lines_of(source: str | bytes) -> list[Line]:
    data = source if isinstance(source, bytes) else source[: MAX_BYTES + 1].encode(errors="replace")
    if len(data) > MAX_BYTES:
        raise UnreadableError(f"That is more than the limit of {MAX_BYTES // 1000} kB.")
    if len(data.splitlines()) > MAX_LINES:
        raise UnreadableError(f"That is more than the limit of {MAX_LINES:,} lines.")
    lines = [line for line in read_lines(BytesIO(data)) if line is not None]
    if any(re.search(r"[\x00-\x08]", line.text) for line in lines):
        raise UnreadableError("That is not plain text. Pictures and documents cannot be read.")
    return lines


def _only(passages: list[Passage], variant: Variant, from_zero: bool) -> Passage:
    if not passages:
        raise UnreadableError("There is no position here. Write moves, such as 4453, or a grid.")
    first, *others = passages
    if others and all(_ONE_MOVE.fullmatch(each.text) for each in passages):
        return Passage(first.number, ",".join(each.text for each in passages))
    if not others:
        return first
    # A stray line is a likelier cause than a second position, and splits a grid in two.
    for passage in sorted(passages[:3], key=lambda each: each.rows is not None):
        try:
            read_passage(passage, variant, from_zero=from_zero, adapt=True)
        except RulesError as error:
            raise UnreadableError(f"Line {passage.number}: {error}") from None
    raise UnreadableError(
        f"Line {others[0].number} starts a second position. Give one position at a time."
    )
