"""From verdicts to marks, accuracy and the turning point. docs/analysis.md gives the formulas."""

from collections.abc import Sequence
from statistics import fmean
from typing import Annotated, Literal

from msgspec import Meta, Struct

from ai.engines.reasons.themes import Reason

Outcome = Literal["win", "draw", "loss"]
Mark = Literal["best", "slower", "mistake", "blunder"]

POINTS: dict[Mark, int] = {"best": 100, "slower": 75, "mistake": 25, "blunder": 0}

LINE_MOVES = 10
"""The length at which a better line is cut."""

FORESEEN = 0.95
"""What the engine makes of a win that it foresees but has not proven."""

# The most that a move may give up and keep each mark. A win is 1, a draw 0 and a loss −1.
_MOST_GIVEN_UP: dict[Mark, float] = {"best": 0.1, "slower": 0.4, "mistake": 1, "blunder": 2}


class MoveVerdict(Struct, frozen=True):
    """A move from its player's side, as clients get it."""

    move: str
    cell: str
    outcome: Outcome | None
    """None unless it is proven."""
    turns: Annotated[int, Meta(ge=1, le=1000)] | None
    exact: bool
    """Whether the distance is proven too. If not, `turns` means "at most"."""
    value: Annotated[float, Meta(ge=-1, le=1)]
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
    """The better line, if a move is better."""
    depth: Annotated[int, Meta(ge=0, le=1000)] = 0
    """Of the search behind it, or 0 for the solver. Estimates compare only at one depth."""
    why: Reason | None = None
    """Of a mistake or a blunder."""

    @property
    def costly(self) -> bool:
        return self.mark in ("mistake", "blunder")

    @property
    def improvable(self) -> bool:
        return self.played.rank < self.best.rank


class Retry(Judgement, frozen=True, kw_only=True):
    """Another move in the place of one that was judged."""

    passed: bool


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


def passes(tried: MoveVerdict, judged: Judgement) -> bool:
    """Whether a move improves enough on the one that was judged, to count as the answer."""
    best = judged.best
    if tried.move == best.move:
        return True
    if tried.move == judged.played.move or tried.rank <= judged.played.rank:
        return False
    if tried.value <= -FORESEEN or best.outcome == "loss":
        # Only where nothing saves the game may a losing move be the answer.
        return tried.outcome == best.outcome and tried.rank >= best.rank
    mark = mark_of(tried, best)
    return mark == "best" or (mark == "slower" and judged.costly)


def accuracy(judgements: Sequence[Judgement | None]) -> int | None:
    """The mean points of the moves in which there was a choice."""
    points = [POINTS[each.mark] for each in judgements if each is not None and not each.forced]
    return round(fmean(points)) if points else None


def turning_point(judgements: Sequence[Judgement | None]) -> int | None:
    """The last mistake or blunder: after it the expected result never changed again."""
    costly = (ply for ply, each in enumerate(judgements) if each and each.costly)
    return max(costly, default=None)


def costliest(judgements: Sequence[Judgement | None]) -> int | None:
    """The worst mark, then the most value given up, the most turns, and the latest move."""
    costs = [(_cost(each), ply) for ply, each in enumerate(judgements) if each and each.improvable]
    return max(costs)[1] if costs else None


def _cost(judgement: Judgement) -> tuple[int, float, int]:
    played, best = judgement.played, judgement.best
    same_end = played.outcome == best.outcome
    turns = abs(played.turns - best.turns) if same_end and played.turns and best.turns else 0
    return -POINTS[judgement.mark], best.value - played.value, turns
