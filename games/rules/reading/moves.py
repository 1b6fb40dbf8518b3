"""A list of moves: columns, letters or squares, numbered or not, perhaps followed by scores."""

import re
from dataclasses import replace
from string import ascii_lowercase

from games.rules.errors import IllegalMoveError, MalformedMoveError, RulesError
from games.rules.notation import EMPTY_BOARD, split_moves
from games.rules.position import Position
from games.rules.reading.errors import ColumnsFromZeroError, UnreadableError
from games.rules.reading.result import Reading, counted, quoted
from games.rules.variant import Variant

MOVE_NUMBER = re.compile(r"(?<![^\s,;])([0-9]{1,3})(?:\.{1,3}|\))(?=\s|[a-zA-Z])")

_WRAPPING = re.compile(r"""[\[\](){}"]""")
_SEPARATORS = re.compile(r"(?:[\s,;>→]|(?<=\w)-(?=[\w>])|(?<=\s)-(?=[\s>]))+")
_ANNOTATION = re.compile(r"(?<=[a-z0-9])[?!+#*]+")
_REMARK = re.compile(r"(?<=\s)\{[^{}]*\}")
_RESULT = re.compile(r"\s(?:1-0|0-1|1[/\u2044]2-1[/\u2044]2|\*)$")
_SCORE = re.compile(r"[-+]?[0-9]{1,3}|-")
_PIECES = re.compile(r"[a-z][0-9]*|[0-9]+|.")
# `4453 2` is a position and its score, but `44 5` is as likely to hold a stray space.
_MOVES_THAT_IMPLY_A_SCORE = 4
# `7 2` is two moves, unless it follows this many lines with scores.
_LINES_THAT_IMPLY_A_SCORE = 3


def read_moves(
    text: str, variant: Variant, *, from_zero: bool = False, scored_run: int = 0
) -> Reading:
    """`scored_run` counts the lines just before this one that had scores after their moves."""
    text = _RESULT.sub("", text) if re.search("[a-zA-Z]", text) else text
    text = _without_numbers(_REMARK.sub("", text)).lower()
    text = _WRAPPING.sub(" ", _ANNOTATION.sub("", text)).strip(" \t,;")
    moves = _before_scores(text, variant, scored_run)
    reading = _read(_split(moves or text, variant), variant, from_zero)
    if moves is None:
        return reading
    note = "The numbers after the moves were taken for scores, and left out."
    return replace(reading, notes=(note,), scored=True)


def _without_numbers(text: str) -> str:
    for expected, number in enumerate(MOVE_NUMBER.findall(text), start=1):
        if int(number) != expected:
            raise UnreadableError(
                f"The moves are numbered, but number {number} stands where {expected} is due."
            )
    return MOVE_NUMBER.sub(" ", text)


def _before_scores(text: str, variant: Variant, scored_run: int) -> str | None:
    """The moves of a line that `solve` could have printed, or None for any other line."""
    first, *rest = text.split() or [""]
    if not rest and len(split_moves(variant, re.split("[,;]", text)[0])) > 1:
        first, *rest = re.split("[,;]", text)
    if first.endswith((",", ";")) or not _are_scores(rest, variant):
        return None
    length = len(split_moves(variant, first))
    if length == 1 and len(rest) > 1 and set(rest[::2]) == {"-"}:
        return None  # These are moves: 4 - 4 - 5
    if not variant.gravity or not all(field.isdigit() for field in rest):
        return first
    columns = all(1 <= int(field) <= variant.width for field in rest)
    if length == 1 and first.isdigit():
        if 0 < scored_run < _LINES_THAT_IMPLY_A_SCORE and columns:
            raise UnreadableError(
                f"{quoted(text)} could be separate moves, or one move with a score like the lines "
                "before it. Leave the score out, or join the moves with commas."
            )
        return first if scored_run else None
    implied = not 1 < length < _MOVES_THAT_IMPLY_A_SCORE
    return first if implied or scored_run or rest == ["0"] else None


def _are_scores(fields: list[str], variant: Variant) -> bool:
    """One score or one for each move, then perhaps the two counts of `solve --stats`."""
    for count in (1, variant.width if variant.gravity else variant.size):
        scores, counts = fields[:count], fields[count:]
        if (
            len(fields) in (count, count + 2)
            and set(scores) != {"-"}
            and all(map(_SCORE.fullmatch, scores))
            and all(score == "-" or abs(int(score)) * 2 <= variant.size for score in scores)
            and all(re.fullmatch("[0-9]{1,15}", each) for each in counts)
        ):
            return True
    return False


def _split(text: str, variant: Variant) -> list[str]:
    if text in ("", EMPTY_BOARD):
        return []
    if re.search(r"[,;]\s*[,;]", text):
        raise UnreadableError(f"{quoted(text)} lacks a move between two separators.")
    words = [word for word in _SEPARATORS.split(text) if word]
    if not variant.gravity or re.match("[a-z]", text):
        return [piece for word in words for piece in _PIECES.findall(word)]
    if variant.width > 9:
        if len(words) == 1 and len(text) > 2 and text.isdigit():
            raise UnreadableError(
                "On a board wider than nine, put spaces or commas between the column numbers."
            )
        return words
    if len(words) > 1 and any(len(word) > 1 and word.isdigit() for word in words):
        raise UnreadableError(
            f"{quoted(text)} has some moves run together and some apart. Write them all one way."
        )
    return list(words[0]) if len(words) == 1 else words


def _read(moves: list[str], variant: Variant, from_zero: bool) -> Reading:
    start = Position.start(variant)
    if not moves:
        return Reading(start, "the empty board")
    if not variant.gravity:
        position, form = start.play_all(moves), "squares, with a1 at the bottom left"
    elif re.fullmatch("[a-z]", moves[0]):
        position, form = _drop_by_name(start, moves), "column letters, with a on the left"
    elif moves[0][0] in ascii_lowercase:
        position, form = _drop_by_name(start, moves), "squares, with a1 at the bottom left"
    elif from_zero:
        position, form = _drop_from_zero(start, moves), "columns counted from 0"
    else:
        position, form = _drop_from_one(start, moves), "columns counted from 1"
    return Reading(position, f"{counted(len(moves), 'move')}, as {form}")


def _drop_by_name(position: Position, moves: list[str]) -> Position:
    """Play columns named by their letters, or by the squares where the discs land."""
    variant = position.variant
    last = ascii_lowercase[variant.width - 1]
    lettered = len(moves[0]) == 1
    for number, move in enumerate(moves, start=1):
        if not "a" <= move[0] <= last or lettered != (len(move) == 1):
            form = f"column letter, a to {last}" if lettered else "square of this board"
            raise MalformedMoveError(f"Move {number}: {quoted(move)} is not a {form}.")
        position = position.play_all([str(ascii_lowercase.index(move[0]) + 1)])
        landing = variant.square(position.history[-1])
        if not lettered and move != landing:
            raise IllegalMoveError(
                f"Move {number}: A disc in column {move[0]} lands on {landing}, not {move[:6]}."
            )
    return position


def _drop_from_zero(position: Position, moves: list[str]) -> Position:
    last = position.variant.width - 1
    for number, move in enumerate(moves, start=1):
        if not re.fullmatch("[0-9]{1,2}", move) or int(move) > last:
            raise MalformedMoveError(
                f"Move {number}: {quoted(move)} is not a column. From 0, they run to {last}."
            )
        column = str(int(move) + 1)
        if position.outcome is None and column not in position.legal_moves():
            raise IllegalMoveError(f"Move {number}: Column {move}, counted from 0, is full.")
        position = position.play_all([column])
    return position


def _drop_from_one(start: Position, moves: list[str]) -> Position:
    try:
        return start.play_all(moves)
    except RulesError as error:
        try:
            _drop_from_zero(start, moves)
        except RulesError:
            raise error from None
        raise ColumnsFromZeroError(f"{error} These moves seem to count columns from 0.") from None
