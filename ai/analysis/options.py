"""Every legal move of one position, weighed by the engine."""

from msgspec import Struct

from ai.analysis.marks import MoveVerdict, chance_of
from ai.analysis.questions import Question
from ai.analysis.work import Work
from ai.engines.reach import proven_from_start
from ai.engines.search.scoring import off_centre
from ai.engines.verdicts import Assessment, Verdict, assess
from games.rules import Position

SEARCH_SECONDS = 0.8
# Only ever reached on a crowded machine: the solver stops as soon as it has finished.
SOLVE_SECONDS = 3.0


class Options(Struct):
    seat: int
    verdicts: list[MoveVerdict]
    """Best first."""
    best: list[str]
    line: tuple[str, ...]
    assumption: str | None


def weigh_options(question: Question, work: Work) -> Options:
    position = question.position
    solvable = proven_from_start(position.variant)
    with work.deadline(SOLVE_SECONDS if solvable else SEARCH_SECONDS) as deadline:
        assessment = assess(position, deadline)
    work.hurried |= solvable and not assessment.exact
    verdicts = ranked(position, assessment)
    top = verdicts[0]
    best = [each.move for each in verdicts if each.rank == top.rank]
    return Options(position.seat, verdicts, best, line_from(top, assessment), assessment.assumption)


def ranked(position: Position, assessment: Assessment) -> list[MoveVerdict]:
    """Best first. Of equals, the engine's own choice leads, and then the most central."""

    def order(verdict: MoveVerdict) -> tuple[tuple[float, float], bool, float]:
        distance = off_centre(position.variant, position.cell_of(verdict.move))
        return verdict.rank, verdict.move == assessment.line[0], -distance

    verdicts = (for_clients(position, each) for each in assessment.verdicts)
    return sorted(verdicts, key=order, reverse=True)


def line_from(verdict: MoveVerdict, assessment: Assessment) -> tuple[str, ...]:
    return assessment.line if assessment.line[0] == verdict.move else (verdict.move,)


def for_clients(position: Position, verdict: Verdict) -> MoveVerdict:
    """An end that is only foreseen is left out, and shows as a high or a low estimate."""
    variant, proven = position.variant, verdict.proven
    return MoveVerdict(
        move=verdict.move,
        cell=variant.square(position.cell_of(verdict.move)),
        outcome=verdict.outcome if proven else None,
        turns=verdict.turns if proven else None,
        exact=proven and (verdict.score is not None or verdict.turns == 1),
        value=round(verdict.estimate, 3),
        chance=chance_of(verdict.estimate, variant.players),
    )
