"""Checking an engine's move with the solver, so that its note can admit a mistake."""

from contextlib import suppress

from ai.engines import exact
from ai.engines.by_rule import threats_in_turn
from ai.engines.deadline import Deadline
from ai.engines.phrases import place_name
from ai.engines.search.scoring import off_centre
from games.rules import Position

_OUTCOMES = {1: "won", 0: "held the draw"}


def mistake_note(position: Position, move: str, deadline: Deadline) -> str | None:
    """What the move gave away, and a better one. None if it was best, or if time ran out."""
    try:
        scores = exact.move_scores(position, deadline, outcome_only=True)
    except exact.OutOfTimeError:
        return None
    played, possible = scores[move], max(scores.values())
    if played == possible == 0:
        return None
    with suppress(exact.OutOfTimeError):
        scores = exact.move_scores(position, deadline)
    variant = position.variant
    best = max(
        scores, key=lambda each: (scores[each], -off_centre(variant, position.cell_of(each)))
    )
    if scores[best] == scores[move]:
        return None
    better = place_name(variant, best)
    if played == possible == 1:
        return f"This still wins, but {better} was faster."
    if played == possible:
        return f"The game was already lost, but {better} was the longer defence."
    cost = "it lets the win slip" if played == 0 else _how_it_loses(position.play(move))
    return (
        f"The solver shows that this was a mistake: {cost}. "
        f"Playing {better} would have {_OUTCOMES[possible]}."
    )


def _how_it_loses(after: Position) -> str:
    variant = after.variant
    if wins := threats_in_turn(after)[0]:
        return f"the opponent can now win with {place_name(variant, variant.move_to(wins[0]))}"
    for reply in after.legal_moves():
        own, theirs = threats_in_turn(after.play(reply))
        if len(theirs) > 1 and not own:
            return f"it allows a fork, two threats at once, with {place_name(variant, reply)}"
    return "the opponent can now force a win"
