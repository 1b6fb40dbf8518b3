"""Finding a grid's cells among its borders, rules and labels."""

import re
from string import ascii_uppercase

from games.rules.reading.symbols import EMPTY, PIECES
from games.rules.variant import MIN_SIDE, Variant

Row = list[str]

_RULE = re.compile(r"[-+=_~|:\\/\s\u2500-\u257f‾]{3,}")
_BOX = re.compile(r"\[ \]|\( \)")
_PUNCTUATION = re.compile(r"""[\s|,;:\[\]()"]+""")
_TOKEN = re.compile(r"[0-9]+|\S")
_SYMBOLS = EMPTY | PIECES


def is_rule(text: str) -> bool:
    return bool(_RULE.fullmatch(text)) or text in ("[", "]", "],")


def is_column_labels(text: str) -> bool:
    labels = _PUNCTUATION.sub("", text.upper())
    runs = (ascii_uppercase, "".join(map(str, range(20))), "".join(map(str, range(1, 20))))
    return len(labels) >= MIN_SIDE and any(run.startswith(labels) for run in runs)


def parse_row(text: str, variant: Variant) -> Row | None:
    """A line's cells, with any row label or space outside a border still at its ends."""
    row = _cells(_BOX.sub(".", text.upper()), variant.width)
    inner = row[1:-1]
    if len(row) < MIN_SIDE or not _SYMBOLS.issuperset(inner):
        return None
    if not all(end in _SYMBOLS or re.fullmatch("[0-9]{1,2}", end) for end in (row[0], row[-1])):
        return None
    if "3" in inner and variant.players == 2 and row[0]:
        return None
    # These are moves: 1-2-1, and 1. 2 2
    if any(map(str.isdigit, inner)) and ("-" in row or re.match(r"1\.\s+[0-9]", text)):
        return None
    return None if re.fullmatch(r"[0-9]+\s*-\s*[0-9]+", text) else row


def is_numeric(row: Row) -> bool:
    return "".join(row).isdigit()


def board_rows(rows: list[Row], variant: Variant) -> list[Row]:
    """The rows without rules and labels. The variant settles what could be a cell or a label."""
    for end, rest in ((0, slice(1, None)), (-1, slice(-1))):
        if len(rows) > 1 and is_column_labels("".join(rows[end])):
            spare = len(rows) == variant.height + 1 or not all(map(is_numeric, rows))
            rows = rows[rest] if spare else rows
    drawn = [row for row in rows if not _is_dashes(row)]
    empties = {cell for row in drawn for cell in row[1:-1]} & EMPTY
    if drawn:
        rows = [
            row
            for row in rows
            if not _is_dashes(row) or (len(row) == len(drawn[0]) and empties <= set(row))
        ]
    for end in (0, -1, 0, -1):
        if rows and _is_margin([row[end] for row in rows], rows, variant.width):
            rows = [row[1:] if end == 0 else row[:-1] for row in rows]
    return rows


def _cells(text: str, width: int) -> Row:
    parts = text.split("|")
    barred = len(parts) > 3 or (len(parts) == 3 and (len(parts[1]) < width or width == MIN_SIDE))
    if barred and all(re.fullmatch(r"\S?|[0-9]{2}", part.strip()) for part in parts):
        return [part.strip() for part in parts]
    if len(parts) == 3 and len(parts[1].replace(" ", "")) < width:
        # Spaces are the empty cells between two borders.
        spaced = {width: parts[1], 2 * width - 1: parts[1][::2], 2 * width + 1: parts[1][1::2]}
        cells = spaced.get(len(parts[1]), "")
        if " " in cells and not set(cells) & EMPTY:
            return [parts[0].strip(), *(cell.strip() for cell in cells), parts[2].strip()]
    words = _PUNCTUATION.sub(" ", text).split()
    if len(words) == 1:
        return list(words[0]) if _SYMBOLS.issuperset(words[0]) else []
    if len(parts) == 3 and len(parts[1].split()) == 1:
        return [*parts[0].split(), *parts[1].strip(), *parts[2].split()]
    return _TOKEN.findall(" ".join(words))


def _is_dashes(row: Row) -> bool:
    return set(row) - {""} in ({"-"}, {"_"})


def _is_margin(edge: Row, rows: list[Row], width: int) -> bool:
    length = min(map(len, rows))
    if length <= MIN_SIDE:
        return False
    if not any(edge):
        return length != width
    if len(edge) < MIN_SIDE or not all(map(str.isdigit, edge)):
        return False
    numbers = [int(label) for label in edge]
    counting = list(range(min(numbers), min(numbers) + len(edge)))
    could_be_pieces = max(numbers) <= 3 and length == width and all(map(is_numeric, rows))
    return counting in (numbers, numbers[::-1]) and not could_be_pieces
