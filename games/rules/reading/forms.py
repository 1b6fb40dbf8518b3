"""Telling which form a passage has: a title, a link, a grid, a flat board or moves."""

import re
from urllib.parse import parse_qs

from games.rules.reading.errors import UnreadableError
from games.rules.reading.grid import read_grid
from games.rules.reading.moves import read_moves
from games.rules.reading.passages import Passage
from games.rules.reading.result import Reading, counted
from games.rules.reading.rows import Row, is_numeric, parse_row
from games.rules.reading.text import MAX_LINE
from games.rules.variant import CONNECT4, TICTACTOE, Variant

_HEADING = r"(?:moves?|positions?|pos|games?|boards?|grid|openings?|puzzles?|sequence)"
_CAPTION = re.compile(rf"{_HEADING}(?: ?[0-9]{{1,4}})?\s*[:=]\s*(?=\S)", re.IGNORECASE)
_BOARD_FIELD = re.compile(r'"board"\s*:\s*(\[[^:]*\])')
_ROW_BREAK = re.compile(r"\]\s*,?\s*\[|/")
_LINK = re.compile(r"(?:https?://|[?&]pos=)", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d_]{3,}")


def is_title(passage: Passage, variant: Variant) -> bool:
    """Whether a passage is plainly prose. One odd word, or moves with a slip in them, is not."""
    text = _without_caption(passage.text).lower()
    if len(text) > MAX_LINE or _LINK.search(text) or _BOARD_FIELD.search(text):
        return False
    letters = set("abcdefghijklmnopqrs"[: variant.width]) | set("xo")
    words = [word for word in _WORD.findall(text) if not set(word) <= letters]
    if not words or re.match(r"\W*(?:[0-9]|[a-s][0-9]*\b(?! [a-z]{3}))", text):
        return False
    column = f"[1-{min(variant.width, 9)}]"
    if re.search(rf"\b(?:{column}{{4,}}|{column}(?:[ ,;]+{column}){{2,}})\W*$", text):
        return False
    return bool(
        re.search(r"\w[\s,;]+\S", text) or text.endswith(":") or re.fullmatch(_HEADING, words[0])
    )


def read_passage(
    passage: Passage, variant: Variant, *, from_zero: bool, adapt: bool, scored_run: int = 0
) -> Reading:
    """With `adapt`, a grid or a link may choose another variant."""
    if passage.rows is not None:
        return read_grid(passage.rows, variant, adapt=adapt)
    if len(passage.text) > MAX_LINE:
        raise UnreadableError(f"The line is longer than the limit of {MAX_LINE:,} characters.")
    text = _without_caption(passage.text)
    if _LINK.search(text):
        return _read_link(text, variant, from_zero, adapt)
    if rows := _rows_on_one_line(text, variant, from_zero, adapt):
        return read_grid(rows, variant, adapt=adapt)
    return read_moves(text, variant, from_zero=from_zero, scored_run=scored_run)


def _without_caption(text: str) -> str:
    caption = _CAPTION.match(text)
    return text[caption.end() :] if caption else text


def _read_link(text: str, variant: Variant, from_zero: bool, adapt: bool) -> Reading:
    query = text.partition("?")[2].partition("#")[0].strip('<>()"')
    fields = {name: values[-1] for name, values in parse_qs(query, keep_blank_values=True).items()}
    if "pos" not in fields:
        raise UnreadableError("The link holds no position. It needs an ending such as ?pos=4453.")
    linked = Variant.parse(fields["variant"]) if "variant" in fields else variant
    if linked != variant and not adapt:
        raise UnreadableError(f"The link is to a game of {linked}, not {variant}.")
    reading = read_moves(fields["pos"], linked, from_zero=from_zero)
    notes = () if linked == variant else (f"The link is to {linked.title}.",)
    return Reading(reading.position, f"a link with {reading.convention}", reading.notes + notes)


def _rows_on_one_line(text: str, variant: Variant, from_zero: bool, adapt: bool) -> list[Row]:
    """Kaggle's flat list of cells, a list of lists, or rows between slashes."""
    field = _BOARD_FIELD.search(text)
    text = field[1] if field else text
    cells = parse_row(text.replace("/", " "), variant) or parse_row(text.replace("/", ""), variant)
    if cells is None:
        return []
    pieces = [parse_row(piece, variant) or [] for piece in _ROW_BREAK.split(text)]
    if len(pieces) > 1 and all(pieces):
        return pieces
    could_be_moves = variant.gravity and is_numeric(cells)
    if could_be_moves and ("0" not in cells or (from_zero and not field)):
        return []
    others = (CONNECT4,) if could_be_moves else (CONNECT4, TICTACTOE)
    for game in (variant, *others) if adapt else (variant,):
        if len(cells) == game.size:
            return [cells[start : start + game.width] for start in range(0, game.size, game.width)]
    if (could_be_moves and cells.count("0") <= variant.height) or re.match("[1-9a-w]", text):
        return []
    raise UnreadableError(
        f"This looks like {counted(len(cells), 'cell')} of a grid, but {variant} has "
        f"{variant.height} rows of {variant.width}."
    )
