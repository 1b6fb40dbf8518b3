"""Reading pupils' names as a spreadsheet or a register gives them. No Django."""

import csv
import io
import re
from collections import Counter
from dataclasses import dataclass

from ftfy import guess_bytes

from games.text import one_line

MOST_BYTES = 64_000
LONGEST_NAME = 55
"""Shorter than a stored name, to leave room for the number that `told_apart` may add."""

_MOST_COLUMNS = 200
_SEPARATORS = "\t;|,"
_HEADINGS = {
    "first": "first|given|fore|preferred|christian|vorname|prénom|prenom|nombre|voornaam",
    "last": "last|sur|family|nachname|familienname|nom|apellidos?|achternaam",
    "whole": "full|naam|",
}
_WHOSE = r"(?:(?:student|pupil|learner|child|legal)s?(?:['’]s)?)?"
_NO_NAME = re.compile(r"[@\d]|^[A-Za-z]?\W*$")
_NUMBERING = re.compile(r"^(?:\d{1,3}\s*[.):-]?\s+|\d{1,3}[.)]|[-*•]\s+)")
_PACKED = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF")


class RosterError(ValueError):
    pass


@dataclass(frozen=True, slots=True)
class Roster:
    names: list[str]
    notes: list[str]
    """What was left out or changed, in sentences."""


def read_roster(source: str | bytes) -> Roster:
    if len(source) > MOST_BYTES:
        raise RosterError(f"That list is larger than {MOST_BYTES:,} bytes.")
    if isinstance(source, bytes) and source.startswith(_PACKED):
        raise RosterError("That file is not text. Save it as CSV, or paste the names.")
    try:
        text = source if isinstance(source, str) else guess_bytes(source)[0]
    except UnicodeDecodeError:
        raise RosterError(
            "That file has been cut short. Save it again, or paste the names."
        ) from None
    rows, notes = _rows(text), []
    found = next((n for n, row in enumerate(rows[:5]) if _name_columns(row)), None)
    if found is None:
        columns, headings = _columns_with_names(rows), []
    else:
        columns, headings = _name_columns(rows[found]), rows[: found + 1]
        notes += [f"“{_shown(row)}” was taken for a heading." for row in headings]
    names = []
    for row in rows[len(headings) :]:
        name = _NUMBERING.sub("", " ".join(filter(None, (_cell(row, n) for n in columns))))
        if len(name) > LONGEST_NAME:
            raise RosterError(f"“{name[:40]}…” is longer than {LONGEST_NAME} characters.")
        if any(map(str.isalnum, name)):
            names.append(name)
        else:
            notes.append(f"“{_shown(row)}” has no name in it, and was left out.")
    if not names:
        raise RosterError("No names were found. Put one pupil on each line.")
    if any(cell for row in rows[len(headings) :] for n, cell in enumerate(row) if n not in columns):
        notes.append("Only the columns with names were read.")
    return Roster(names, notes)


def told_apart(names: list[str], taken: list[str]) -> list[str]:
    """Two pupils with one name both keep it, and the later gets a number."""
    used, distinct = {name.casefold() for name in taken}, []
    for name in names:
        number, shown = 1, name
        while shown.casefold() in used:
            number += 1
            shown = f"{name} ({number})"
        used.add(shown.casefold())
        distinct.append(shown)
    return distinct


def _rows(text: str) -> list[list[str]]:
    lines = [line for line in text.replace("\0", "").splitlines() if one_line(line)]
    lines = [line for line in lines if not re.fullmatch(r'\ufeff?"?sep=."?\s*', line)]
    unquoted = [re.sub(r'"[^"]*"', "", line) for line in lines]
    counts = Counter({each: sum(each in line for line in unquoted) for each in _SEPARATORS})
    separator = next((each for each in _SEPARATORS if 2 * counts[each] > len(lines)), "\t")
    stream = io.StringIO("\n".join(line.lstrip("\ufeff") for line in lines))
    rows = [
        list(map(one_line, row))
        for row in csv.reader(stream, delimiter=separator, skipinitialspace=True)
    ]
    rows = [row for row in rows if any(row)]
    if any(len(row) > _MOST_COLUMNS for row in rows):
        raise RosterError(f"A line of that list has more than {_MOST_COLUMNS} columns.")
    # One line with many names on it, as somebody might type them.
    is_a_run = len(rows) == 1 and len(rows[0]) > 2 and not _name_columns(rows[0])
    return [[cell] for cell in rows[0] if cell] if is_a_run else rows


def _name_columns(row: list[str]) -> list[int]:
    """If this row is a heading: the columns that it calls names, first names first."""
    kinds: dict[str, int] = {}
    for column, cell in enumerate(row):
        word = re.sub(r"[\s_:.()-]", "", cell.casefold())
        for kind, words in _HEADINGS.items():
            if (
                word
                and word not in ("christian", "sur")
                and re.fullmatch(f"{_WHOSE}(?:{words})(?:names?)?", word)
            ):
                kinds.setdefault(kind, column)
    if "first" in kinds:
        # Beside first names, a column called just "Name" holds the last.
        plain = [n for n, cell in enumerate(row) if cell.casefold() in ("name", "naam")]
        return [kinds["first"], *([kinds["last"]] if "last" in kinds else plain[:1])]
    return [kinds.get("whole", kinds.get("last", 0))] if kinds else []


def _columns_with_names(rows: list[list[str]]) -> list[int]:
    """The first two that are not mostly numbers, addresses or single letters."""
    width = max(map(len, rows), default=0)
    if width == 1:
        return [0]
    filled = ([cell for row in rows if (cell := _cell(row, n))] for n in range(width))
    named = (
        sum(not _NO_NAME.search(_NUMBERING.sub("", cell)) for cell in cells) * 2 > len(cells)
        for cells in filled
    )
    return [column for column, holds in enumerate(named) if holds][:2]


def _cell(row: list[str], column: int) -> str:
    return row[column] if column < len(row) else ""


def _shown(row: list[str]) -> str:
    return ", ".join(filter(None, row))[:80]
