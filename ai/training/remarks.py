"""What the trainer says of a hint, a wrong move and a solution."""

from ai.engines.reasons.explaining import explain_move, find_lapse
from ai.engines.reasons.motifs import forcing_motif
from ai.engines.reasons.themes import Reason, Theme
from ai.engines.reasons.wording import motif_reason
from ai.training.attempts import position_of
from ai.training.messages import Remark
from ai.training.models import Attempt
from games.rules import Position

_HINTS: dict[Theme, str] = {
    "win": "You can win at once.",
    "missed_win": "You can win at once.",
    "block": "Where would your opponent win, if it were their move?",
    "missed_block": "Where would your opponent win, if it were their move?",
    "under_threat": "Look at the cell above each move.",
    "fork": "Think of two threats at once.",
    "stacked": "Think of two threats, one on top of the other.",
    "forcing": "Think of threat after threat, so that there is never a choice.",
    "zugzwang": "Count the safe moves. Who runs out first?",
    "open_three": "Look for a three with room at both ends.",
    "double_three": "Think of two open threes at once.",
    "four_three": "Think of a four and an open three, made with one stone.",
    "fours": "Think of four after four.",
    "foul": "Which points are forbidden to Black?",
    "centre": "Which cell lies on the most lines?",
    "gift": "Look at the cell above each move.",
    "quiet": "The best move makes no threat yet.",
}


def hint(attempt: Attempt) -> Remark:
    """First the idea, and then the place."""
    puzzle, step = attempt.puzzle.puzzle, len(attempt.played.split())
    if attempt.hints == 1 and not step and puzzle.themes[0] in _HINTS:
        return {"text": _HINTS[puzzle.themes[0]], "cells": []}
    position = position_of(attempt)
    square = position.variant.square(position.cell_of(puzzle.solution[step]))
    return {"text": f"Try {square}.", "cells": [square]}


def refutation(before: Position, move: str) -> Remark | None:
    """Only what a wrong move allows: what it misses would give the answer away."""
    after = before.play(move)
    if lapse := find_lapse(before, move):
        return None if lapse.missed else _remark(lapse)
    motif = None if after.outcome else forcing_motif(after)
    return _remark(motif_reason(after.variant, motif, "allowed")) if motif else None


def explanation(attempt: Attempt) -> Remark | None:
    if attempt.mistake is not None:
        return {"text": attempt.mistake.why, "cells": []}
    puzzle = attempt.puzzle.puzzle
    position, line = puzzle.position, puzzle.solution
    if attempt.status == Attempt.Status.SOLVED:
        line = tuple(attempt.played.split())
    why = explain_move(position, line[0], line if position.play_all(line).outcome else ())
    return _remark(why) if why else None


def _remark(reason: Reason) -> Remark:
    return {"text": reason.text, "cells": list(reason.cells)}
