"""From verdicts to marks, accuracy and the turning point. docs/analysis.md gives the formulas."""

from collections.abc import Sequence
from statistics import fmean
from typing import Literal

from msgspec import Struct

Outcome = Literal["win", "draw", "loss"]
Mark = Literal["best", "slower", "mistake", "blunder"]

POINTS: dict[Mark, int] = {"best": 100, "slower": 75, "mistake": 25, "blunder": 0}

LINE_MOVES = 10
"""The length at which a better line is cut."""

# The most that a move may give up and keep each mark. A win is 1, a draw 0 and a loss −1.
_MOST_GIVEN_UP: dict[Mark, float] = {"best": 0.1, "slower": 0.4, "mistake": 1, "blunder": 2}


class MoveVerdict(Struct, frozen=True):
    """A move from its player's side, as clients get it."""

    move: str
    cell: str
    outcome: Outcome | None
    """None unless it is proven."""
    turns: int | None
    exact: bool
    """Whether the distance is proven too. If not, `turns` means "at most"."""
    value: float
    """From −1 to 1. Only a proof reaches an end."""
    chance: int

    @property
    def rank(self) -> tuple[float, float]:
        """Higher is better: a sooner win, or a later loss."""
        turns = self.turns or float("inf")
        return self.value, {"win": -turns, "loss": turns}.get(self.outcome or "", 0)


class Judgement(Struct, frozen=True):
    mark: Mark
    proven: bool
    forced: bool
    played: MoveVerdict
    best: MoveVerdict
    line: tuple[str, ...]
    """The better line, unless the mark is best."""


def chance_of(value: float, players: int) -> int:
    """A value as a percentage, in which a draw or an even game is an equal share."""
    even = 1 / players
    return round(100 * (even + value * (1 - even if value > 0 else even)))


def mark_of(played: MoveVerdict, best: MoveVerdict) -> Mark:
    if played.move == best.move:
        return "best"
    if played.outcome is not None and played.outcome == best.outcome:
        measured = played.turns and best.turns
        return "slower" if measured and played.rank < best.rank else "best"
    given_up = best.value - played.value
    mark = next(mark for mark, most in _MOST_GIVEN_UP.items() if given_up <= most)
    # However near the estimates, passing up a proven win or walking into a proven loss is not best.
    gave_up_proof = best.outcome == "win" or played.outcome == "loss"
    return "slower" if mark == "best" and gave_up_proof else mark


def accuracy(judgements: Sequence[Judgement | None]) -> int | None:
    """The mean points of the moves in which there was a choice."""
    points = [POINTS[each.mark] for each in judgements if each is not None and not each.forced]
    return round(fmean(points)) if points else None


def turning_point(judgements: Sequence[Judgement | None]) -> int | None:
    """The last mistake or blunder: after it the expected result never changed again."""
    costly = (
        ply
        for ply, each in enumerate(judgements)
        if each is not None and each.mark in ("mistake", "blunder")
    )
    return max(costly, default=None)
