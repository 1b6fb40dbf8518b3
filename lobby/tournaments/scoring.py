"""Points, tie-breaks and ranks, from results alone. No Django."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

SWISS_BYE = 2.0

_SHARES = {"first": (1.0, 0.0), "second": (0.0, 1.0), "draw": (0.5, 0.5), "neither": (0.0, 0.0)}
_WINS_BEFORE_DOUBLING = 2


class Played(NamedTuple):
    id: int
    round: int
    first: int
    second: int | None
    result: str
    """As a pairing stores it, and empty if undecided."""


class Mark(NamedTuple):
    """One result from one entrant's side."""

    game: Played
    opponent: int | None
    share: float
    """1 for a win, and a half for a draw."""
    points: float


@dataclass(slots=True)
class Score:
    entrant: int
    marks: list[Mark] = field(default_factory=list)
    points: float = 0.0
    tie_breaks: tuple[float, ...] = ()
    rank: int | None = None

    @property
    def is_on_a_streak(self) -> bool:
        last = self.marks[-_WINS_BEFORE_DOUBLING:]
        return [mark.share for mark in last] == [1] * _WINS_BEFORE_DOUBLING

    @property
    def wins(self) -> int:
        return sum(mark.share == 1 for mark in self.marks)


TIE_BREAKS = {
    "arena": ("wins",),
    "swiss": ("Buchholz", "Sonneborn-Berger"),
    "round_robin": ("Sonneborn-Berger", "wins"),
}


def standings(
    format_: str, entrants: Iterable[int], games: Iterable[Played], unranked: Collection[int] = ()
) -> list[Score]:
    """Best first. Games come in the order in which they were paired. Equals share a rank."""
    scores = {entrant: Score(entrant) for entrant in entrants}
    for game in games:
        if game.result == "bye":
            _award(scores[game.first], Mark(game, None, 0, SWISS_BYE * (format_ == "swiss")))
        elif game.result in _SHARES and game.second is not None:
            sides = ((game.first, game.second), (game.second, game.first))
            for (own, other), share in zip(sides, _SHARES[game.result], strict=True):
                worth = 1 if format_ != "arena" else 4 if scores[own].is_on_a_streak else 2
                _award(scores[own], Mark(game, other, share, share * worth))
    for score in scores.values():
        score.tie_breaks = tuple(_TIE_BREAKS[name](score, scores) for name in TIE_BREAKS[format_])
    order = sorted(
        scores.values(), key=lambda s: (s.entrant not in unranked, _worth(s)), reverse=True
    )
    for place, score in enumerate(order):
        if score.entrant not in unranked:
            tied = place and _worth(order[place - 1]) == _worth(score)
            score.rank = order[place - 1].rank if tied else place + 1
    return order


def opponents_met(games: Iterable[Played]) -> defaultdict[int, set[int | None]]:
    """None stands for a bye."""
    met: defaultdict[int, set[int | None]] = defaultdict(set)
    for game in games:
        met[game.first].add(game.second)
        if game.second is not None:
            met[game.second].add(game.first)
    return met


def first_move_balance(games: Iterable[Played]) -> Counter[int | None]:
    """First moves less second moves."""
    balance: Counter[int | None] = Counter()
    for game in games:
        balance[game.first] += 1
        balance[game.second] -= 1
    return balance


def _award(score: Score, mark: Mark) -> None:
    score.marks.append(mark)
    score.points += mark.points


def _worth(score: Score) -> tuple[float, ...]:
    return score.points, *score.tie_breaks


def _buchholz(score: Score, scores: dict[int, Score]) -> float:
    """A bye counts as an opponent with one's own score, so that it costs nothing here."""
    by_round = {mark.game.round: mark.opponent for mark in score.marks}
    return sum(scores[score.entrant if each is None else each].points for each in by_round.values())


def _sonneborn_berger(score: Score, scores: dict[int, Score]) -> float:
    played = ((mark.share, mark.opponent) for mark in score.marks)
    return sum(share * scores[other].points for share, other in played if other is not None)


_TIE_BREAKS: dict[str, Callable[[Score, dict[int, Score]], float]] = {
    "Buchholz": _buchholz,
    "Sonneborn-Berger": _sonneborn_berger,
    "wins": lambda score, _: score.wins,
}
