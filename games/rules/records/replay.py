"""Playing a transcript's moves, which settles its variant and makes it a record."""

from dataclasses import replace
from itertools import islice

from games.rules.errors import ForbiddenMoveError, RulesError
from games.rules.position import Position
from games.rules.reading.errors import UnreadableError
from games.rules.reading.order import move_order
from games.rules.records.conventions import FIVE, go
from games.rules.records.record import (
    MAX_VARIATIONS,
    Ending,
    Moves,
    Record,
    Result,
    Transcript,
    one_line,
)
from games.rules.records.writer import can_be_written
from games.rules.rule import EXACT, FREESTYLE
from games.rules.variant import GOMOKU, Variant

_SET_UP_TRIES = 500


def variant_without_gravity(assumed: Variant) -> Variant:
    """What to assume of a record, which always has two players and no gravity."""
    return assumed if can_be_written(assumed) else GOMOKU


def replay(game: Transcript, assumed: Variant) -> Record:
    if game.problem:
        raise UnreadableError(game.problem)
    variant = game.variant or _variant(game, variant_without_gravity(assumed))
    start = _set_up(variant, game.moves[: game.set_up])
    position, error = _as_far_as_legal(start, game.moves)
    notes, result, ending = list(game.notes), game.result, game.ending
    if position.outcome and error and variant.rule is FREESTYLE and not (game.rule or game.variant):
        exact = _set_up(replace(variant, rule=EXACT), game.moves[: game.set_up])
        if (further := _as_far_as_legal(exact, game.moves))[0].ply > position.ply:
            start, (position, error), variant = exact, further, exact.variant
            notes.append("Play goes on after an overline, so an overline was taken not to win.")
    if isinstance(error, ForbiddenMoveError) and position.ply + 1 == len(game.moves):
        notes.append(f"{error} Black loses by it, so the game is read up to that move.")
        result, ending = Result.WHITE, Ending.FORFEIT
    elif error:
        raise go("moves after a five") if game.may_be_go and position.outcome else error
    if game.set_up:
        notes.append("The set-up stones are given as moves, in an order that the record lacks.")
    moves = tuple(position.moves)
    return Record(
        variant,
        moves,
        (one_line(game.names[0]), one_line(game.names[1])),
        result or Result.of(position),
        ending,
        one_line(game.date),
        _variations(game, start, moves, notes),
        tuple(notes),
        (*_assumptions(game, variant), *game.caveats),
    )


def _variant(game: Transcript, assumed: Variant) -> Variant:
    width, height = size = game.size or (assumed.width, assumed.height)
    # Another length of line belongs to its own board.
    fits = assumed.k == FIVE or size == (assumed.width, assumed.height)
    k, rule = (assumed.k, assumed.rule) if fits else (FIVE, FREESTYLE)
    return Variant(width, height, game.k or k, rule=game.rule or rule)


def _assumptions(game: Transcript, variant: Variant) -> list[str]:
    if game.variant or (game.size and game.rule):
        return []
    missing = "rule" if game.size else "size" if game.rule else "size or rule"
    return [f"The record does not give its {missing}, so it was read as {variant}."]


def _set_up(variant: Variant, stones: list[str]) -> Position:
    """The stones in the order listed, or else in any that is legal."""
    position, error = _as_far_as_legal(Position.start(variant), stones)
    if not error:
        return position
    owners = {square: ply % 2 + 1 for ply, square in enumerate(stones)}
    board = bytes(owners.get(variant.square(cell), 0) for cell in range(variant.size))
    order = move_order(variant, board, ("Black", "White"), _SET_UP_TRIES)
    return Position.start(variant).play_all(map(variant.square, order))


def _as_far_as_legal(position: Position, moves: list[str]) -> tuple[Position, RulesError | None]:
    """`moves` are from the empty board, and `position` has the first of them already."""
    moves = moves[position.ply :]
    try:
        return position.play_all(moves), None
    except RulesError as error:
        for move in moves:
            try:
                position = position.play(move)
            except RulesError:
                break
        return position, error


def _variations(
    game: Transcript, start: Position, main: Moves, notes: list[str]
) -> tuple[Moves, ...]:
    """A fault in a variation costs only the rest of that variation, and is added to `notes`."""
    lines, faults, found = dict[Moves, None](), list[str](), iter(game.variations)
    for number, line in enumerate(islice(found, MAX_VARIATIONS), start=1):
        if isinstance(line, RulesError):
            faults.append(f"Variation {number} is left out. {line}")
            continue
        if line[: start.ply] != game.moves[: start.ply]:
            faults.append(f"Variation {number} is left out. It sets up other stones.")
            continue
        position, error = _as_far_as_legal(start, line)
        if error:
            faults.append(f"Variation {number} is cut short. {error}")
        if (moves := tuple(position.moves)) != main[: len(moves)]:
            lines[moves] = None
    notes += faults[:3]
    if faults[3:]:
        notes.append(f"In all, {len(faults)} variations are cut short or left out.")
    if next(found, None) is not None:
        notes.append(f"The variations past the limit of {MAX_VARIATIONS} are left out.")
    return tuple(lines)
