"""The forms that fit on one line: links, UCI's data, flat boards, and moves."""

import re
from dataclasses import replace
from urllib.parse import parse_qs

from games.rules.notation import split_moves
from games.rules.reading.drawing import cells_of
from games.rules.reading.errors import UnreadableError
from games.rules.reading.grid import SYMBOLS, Row, read_grid
from games.rules.reading.kinds import Kind, find_record, not_a_position
from games.rules.reading.moves import read_moves
from games.rules.reading.result import Reading, counted
from games.rules.variant import CONNECT4, TICTACTOE, Variant

MAX_LINE = 4000
"""Characters. A numbered, annotated game that fills 19x19 takes about 3,000."""
VARIANT = re.compile(r"\b[0-9]{1,2}x[0-9]{1,2}k[0-9]{1,2}[a-z0-9]*\b")
LINK = re.compile(r"https?://|[?&]pos=", re.IGNORECASE)

_UCI = re.compile(r"((?:[^,]*,){0,2}?)((?:[xob],){9,})((?:[^,]*,){0,3})")
_UCI_CLASSES = {"win", "loss", "draw", "positive", "negative"}


def read_line(text: str, variant: Variant, from_zero: bool, scored_run: int = 0) -> Reading:
    if len(text) > MAX_LINE:
        raise UnreadableError(f"The line is longer than the limit of {MAX_LINE:,} characters.")
    if find_record(text, variant, from_zero)[0] is Kind.LINK:
        raise not_a_position(Kind.LINK)
    if LINK.search(text):
        return _read_link(text, variant, from_zero)
    if named := VARIANT.match(text):
        return read_moves(text[named.end() :], Variant.parse(named[0]), from_zero)
    if uci := _UCI.fullmatch(re.sub(r"""[\s,;"']+""", ",", f"{text},".lower()).lstrip(",")):
        others = (uci[1] + uci[3]).split(",")[:-1]
        if {"b", "x"} <= set(uci[2]) or _UCI_CLASSES.intersection(others):
            return _read_uci(uci[2].replace("b", ".").upper().split(",")[:-1]).without(others)
    rows = [cells_of(row, variant.width) for row in re.split(r"\]\s*,?\s*\[(?=[^\]]{3})|/", text)]
    if rows[2:] and SYMBOLS.issuperset(rows[0]):
        return read_grid(rows, variant)
    cells = cells_of(text, variant.width)
    numeric = variant.gravity and "".join(cells).isdigit()
    if SYMBOLS.issuperset(cells) and not (numeric and (from_zero or "0" not in cells)):
        # One list of all the cells, top row first, is how Kaggle has a board.
        moves = set(cells) <= {*"-0123BGOR", "-1"}
        for game in (variant, CONNECT4) if moves else (variant, CONNECT4, TICTACTOE):
            if len(cells) == game.size:
                starts = range(0, game.size, game.width)
                return read_grid([cells[start : start + game.width] for start in starts], variant)
        if not moves or (numeric and cells.count("0") > variant.height):
            found = counted(len(cells), "cell")
            raise UnreadableError(f"This looks like {found} of a grid that has {variant.size}.")
    return read_moves(text, variant, from_zero, scored_run)


def _read_uci(cells: Row) -> Reading:
    if len(cells) == TICTACTOE.size:
        reading = read_grid([cells[:3], cells[3:6], cells[6:]], TICTACTOE)
        return replace(reading, convention="UCI’s tic-tac-toe data, row by row")
    if len(cells) != CONNECT4.size:
        raise UnreadableError(f"A line of UCI’s data has 9 or 42 cells, not {len(cells)}.")
    reading = read_grid([cells[row::6] for row in reversed(range(6))], CONNECT4)
    return replace(reading, convention="UCI’s connect-4 data, by columns from the bottom left")


def _read_link(text: str, variant: Variant, from_zero: bool) -> Reading:
    link, *words = sorted(text.split(), key=lambda word: not LINK.search(word))
    fields = parse_qs(link.partition("?")[2].partition("#")[0].strip("<>()\"',;"), True)
    if "pos" not in fields:
        raise UnreadableError("The link holds no position. It needs an ending such as ?pos=4453.")
    if re.search(r"\b(pos|then|variant)=.*\b\1=", text):
        raise UnreadableError("There is more than one position here. Give one link at a time.")
    variant = Variant.parse(fields.pop("variant", [""])[0] or str(variant))
    reading = read_moves(fields.pop("pos")[0] or "-", variant, from_zero)
    line = reading.position.play_all(split_moves(variant, fields.pop("then", [""])[0]))
    onward = tuple(line.moves[reading.position.ply :])
    note = f"Its line goes on for {counted(len(onward), 'more move')}." if onward else ""
    reading = replace(reading, convention=f"a link with {reading.convention}", onward=onward)
    return reading.noting(note).without([*words, *fields])
