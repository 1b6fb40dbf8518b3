"""Finding a grid's cells among its borders, rules and labels."""

import re
from string import ascii_uppercase

from games.rules.reading.grid import EMPTY, SYMBOLS, Row
from games.rules.variant import MAX_SIDE, MIN_SIDE, Variant

RULE = re.compile(r"[-+=_~|:\\/\s\u2500-\u257f\u0305]{3,}")

_BOX = re.compile(r"""\[ \]|\( \)|(["'])(.?)\1""")
# Two commas in a row stand around a missing cell, so one of them stays, to be refused.
_PUNCTUATION = re.compile(r"""[\[\]()"':]|[,;](?!\s*[,;])""")
# A word that is one cell: a label from 10 up, -1, or a whole number that NumPy wrote as a float.
_NUMBER = re.compile(r"[12][0-9]|-?[0-9](?:\.0*)?(?:E[-+]?0+)?")
_PIECES_OR_SPACE = SYMBOLS - {*EMPTY, "⚪", "⚫"} | {" "}
_LABELS = (ascii_uppercase, "".join(map(str, range(30))), "".join(map(str, range(1, 30))))


def cells_of(text: str, width: int) -> Row:
    """Every symbol of a line, with any row label or space outside a border still at its ends."""
    text = text.upper().rstrip(",; \t")
    fields = _BOX.sub(lambda box: f" {(box[2] or '').strip() or '.'} ", text).split("|")
    if len(fields) == 3 and set(inner := fields[1]) <= _PIECES_OR_SPACE:
        # Spaces may be the empty cells between two borders.
        spaced = {width: inner, width + 2: inner[1:-1]}
        spaced |= {2 * width - 1: inner[::2], 2 * width + 1: inner[1::2]}
        cells = spaced.get(len(inner), "")
        lone = width == MIN_SIDE and len(inner) <= 5 and not inner.strip()[1:]  # X | O | X
        if cells and not lone and cells.replace(" ", "") == inner.replace(" ", ""):
            fields[1:2] = cells
    row = []
    for word in (word for each in fields for word in _PUNCTUATION.sub(" ", each).split() or [""]):
        number = word != text and _NUMBER.fullmatch(word)
        row += [str(int(float(word)))] if number else list(word) or [""]
    return row


def is_row(row: Row) -> bool:
    """Whether cells are all symbols, between any labels, or so empty that the rest is a slip."""
    inner = [cell for cell in (row[0], row[-1]) if not cell.isdigit()] + row[1:-1]
    empty = 2 * max(map(row.count, ".·0⚪")) > len(row)
    return MIN_SIDE <= len(row) <= MAX_SIDE + 4 and (empty or SYMBOLS.issuperset(inner))


def count_labels(row: Row) -> int:
    """How many columns a line labels, as 1 2 3, 0 1 2 or a b c. 0 for any other line."""
    count, counting = sum(map(bool, row)), any(run.startswith("".join(row)) for run in _LABELS)
    return count if counting and count >= max(MIN_SIDE, len(row) - 2) else 0


def board_rows(lines: list[str], variant: Variant) -> list[Row]:
    """The rows without rules and labels. The variant settles what could be a cell or a label."""
    rows = [(cells_of(line, variant.width), RULE.fullmatch(line)) for line in lines]
    drawn = [row for row, ruled in rows if not ruled and not count_labels(row)]
    numeric = bool(drawn) and all(re.fullmatch("[-0-9]*", "".join(row)) for row in drawn)
    # A line of dashes or bars is a row if it is as long as the others, and has their empty cell.
    used = [symbol for symbol in (*EMPTY, "⚪", "⚫") if any(symbol in row[1:-1] for row in drawn)]
    blanks = [{symbol, ""} for symbol in used[:1] or EMPTY]
    empty = [row for row, _ in rows if {*row, ""} in blanks and len(row) == len([*drawn, row][0])]
    grid = [row for row, ruled in rows if not ruled or row in empty]
    width = variant.width
    for end in (0, -1):
        spare = len(grid) > variant.height or not numeric or len({*map(len, grid)}) > 1
        if grid and count_labels(grid[end]) and (spare or not is_row(grid[end])):
            width = count_labels(grid.pop(end))
    # Each side may have a row label, and a space outside its border.
    for turn, end in enumerate((0, -1, 0, -1)):
        edge, length = [row[end] for row in grid], min(map(len, grid), default=0)
        runs = ([str(first + index) for index in range(len(edge))] for first in (0, 1))
        labelled = any(run in (edge, edge[::-1]) for run in runs) and (
            length != width or not numeric
        )
        if length > MIN_SIDE and (labelled or (length != width and turn < 2 and not any(edge))):
            grid = [row[1:] if end == 0 else row[:-1] for row in grid]
    return grid
