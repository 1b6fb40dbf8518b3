"""Piskvork's .psq: a header, a line of `x,y,ms` for each move, and then the players.

Gomocup's records end with a line such as `2,Renju`: the winner, and the league, which is named
after its rule.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from games.rules.errors import RulesError
from games.rules.reading.errors import UnreadableError
from games.rules.reading.result import quoted
from games.rules.records.conventions import Size, named_rule, off_the_board, rule_name, squares
from games.rules.records.cutting import cut
from games.rules.records.record import Record, Result, Transcript, attempt, one_line
from games.rules.variant import Variant

_HEADER = re.compile(r"Piskvorky[ \t]+(\d{1,4}) ?[x×] ?(\d{1,4}).*", re.IGNORECASE)
_NEXT_GAME = re.compile(r"(?<=\n)[ \t]{0,20}Piskvorky[ \t]{1,9}\d", re.IGNORECASE)
# A move without its time must end its line, or it could be one that was cut short.
_MOVE = re.compile(r"\s*([0-9]{1,4}) ?, ?([0-9]{1,4})(?: ?, ?-?[0-9]+[ \t]*(?=\n|\Z)|[ \t]*(?=\n))")
_NUMBER = re.compile(r"-?[0-9]+")
_VERDICT = re.compile(r"(-1|[012]), ?([A-Za-z][^,]*)")
_LIKE_A_MOVE = re.compile(r"[-+\"]?[0-9]+\s*(?:[,;\t]|\s[0-9])|.*,[0-9]+,[0-9]+$")
_PLAIN_NAME = re.compile(r"(?!Piskvorky)[^\W\d][^,]*", re.IGNORECASE)
_RESULTS = {"0": Result.DRAW, "1": Result.BLACK, "2": Result.WHITE}
_CODES = {result: code for code, result in _RESULTS.items()}


def read(chunks: Iterable[str], assumed: Variant) -> Iterator[Transcript | RulesError]:
    for game in cut(chunks, _NEXT_GAME):
        yield attempt(_read_game, game.lstrip()) if isinstance(game, str) else game


def write(record: Record) -> str:
    variant = record.variant
    lines = [f"Piskvorky {variant.width}x{variant.height}, 11:11, 0"]
    lines += map(_lines((variant.width, variant.height)).__getitem__, record.moves)
    if any(names := [*map(one_line, record.names)]):
        # Quotes keep a name from passing for a move, a result or a header.
        lines += [name if _PLAIN_NAME.fullmatch(name) else f'"{name}"' for name in names]
    result = _CODES[record.result] if record.result else "-1"
    return "\n".join([*lines, "-1", f"{result},{rule_name(variant)}", ""])


def _read_game(text: str) -> Transcript:
    if not (header := _HEADER.match(text)):
        raise UnreadableError("Its first line does not give the board's size, such as 15x15.")
    size = int(header[1]), int(header[2])
    game, points, end = Transcript([], size), _points(size), header.end()
    while move := _MOVE.match(text, end):
        if not (square := points.get((move[1].lstrip("0"), move[2].lstrip("0")))):
            raise off_the_board(len(game.moves) + 1, f"{move[1]},{move[2]}", size)
        game.moves.append(square)
        end = move.end()
    _read_footer(game, filter(None, map(str.strip, text[end:].split("\n"))))
    return game


def _read_footer(game: Transcript, lines: Iterable[str]) -> None:
    names: list[str] = []
    for line in lines:
        if verdict := _VERDICT.fullmatch(line):
            game.result, (game.rule, game.k) = _RESULTS.get(verdict[1]), named_rule(verdict[2])
        elif line[0] == line[-1] == '"' and line[1:]:
            names.append(line[1:-1])
        elif _LIKE_A_MOVE.match(line):
            slip = quoted(names[0] if names else line)
            raise UnreadableError(f"Move {len(game.moves) + 1}: {slip} is not written as x,y,ms.")
        elif not _NUMBER.fullmatch(line):
            names.append(line)
    if len(names) >= 2:
        game.names, names = (names[0], names[1]), names[2:]
    if names:  # One name alone does not say which side it played.
        game.caveats.append(f"Left out {quoted(names[0])}, after the moves.")


@lru_cache(maxsize=64)
def _points(size: Size) -> dict[tuple[str, str], str]:
    return {(str(x + 1), str(y + 1)): square for (x, y), square in squares(size).items()}


@lru_cache(maxsize=64)
def _lines(size: Size) -> dict[str, str]:
    return {square: f"{x},{y},0" for (x, y), square in _points(size).items()}
