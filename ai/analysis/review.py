"""Judging the moves of a game."""

from functools import partial

from msgspec.structs import asdict

from ai.analysis.answers import store_judgements
from ai.analysis.history import positions_through
from ai.analysis.kinds import Attempt, Review
from ai.analysis.marks import (
    Judgement,
    MoveVerdict,
    Retry,
    accuracy,
    costliest,
    mark_of,
    passes,
    turning_point,
)
from ai.analysis.messages import ReviewedGame
from ai.analysis.options import SEARCH_SECONDS, SOLVE_SECONDS, search_position
from ai.analysis.reasons import with_reason
from ai.analysis.searched_moves import search_move, search_verdict
from ai.analysis.solved_moves import solve_move
from ai.analysis.work import Effort
from ai.engines.reach import proven_from_start
from ai.engines.search.state import MAX_PLY
from ai.engines.verdicts import THREE_PLAYER_ASSUMPTION
from games.rules import Position

REVIEW_SECONDS = 8.0
MOST_SECONDS_A_MOVE = 0.3
_ATTEMPT_SECONDS = SEARCH_SECONDS / 2


def review_game(question: Review, work: Effort) -> ReviewedGame:
    end = question.position
    positions, moves, players = positions_through(end), end.moves, end.variant.players
    count = end.ply - question.opening
    seconds = min(MOST_SECONDS_A_MOVE, REVIEW_SECONDS / count)
    judgements: list[Judgement | None] = [None] * end.ply
    reply = None
    # Backwards, so that what is proven of the ending is in hand for the moves that led to it.
    for ply in reversed(range(question.opening, end.ply)):
        reply = _judge(positions[ply], moves[ply], reply, work, seconds, seconds * count)
        judgements[ply] = reply
        work.report(end.ply - ply, count)
    if not work.hurried:
        # Kept for retries, whose search of one position lacks what the later moves showed.
        pairs = zip(positions, judgements, strict=False)
        store_judgements(
            (at, each) for at, each in pairs if each and each.depth and each.mark != "best"
        )
    by_seat = [
        [each if positions[ply].seat == seat else None for ply, each in enumerate(judgements)]
        for seat in range(players)
    ]
    return ReviewedGame(
        judgements,
        list(map(accuracy, by_seat)),
        turning_point(judgements),
        list(map(costliest, by_seat)),
        THREE_PLAYER_ASSUMPTION if players == 3 else None,
    )


def judge_attempt(question: Attempt, work: Effort) -> Retry:
    """Compare a move with a review's best. The review saw the whole game, so it is not redone."""
    before, after = positions_through(question.position)[-2:]
    move, judged = after.moves[-1], question.against
    if judged is None:
        alone = _judge(before, move, None, work, _ATTEMPT_SECONDS, SEARCH_SECONDS)
        return Retry(**asdict(alone), passed=alone.mark == "best")
    if move == judged.played.move:
        return Retry(**asdict(judged), passed=passes(judged.played, judged))
    best = judged.best
    tried = best if move == best.move else _weigh(before, move, judged.depth, work)
    measured = tried.outcome != best.outcome or (tried.exact and best.exact)
    judgement = Judgement(
        mark=mark_of(tried, best),
        proven=judged.proven and tried.outcome is not None and measured,
        forced=judged.forced,
        played=tried,
        best=best,
        line=judged.line if tried.rank < best.rank else (),
        depth=judged.depth,
    )
    explained = with_reason(before, judgement, work, SEARCH_SECONDS)
    return Retry(**asdict(explained), passed=passes(tried, judged))


def _judge(
    before: Position, move: str, reply: Judgement | None, work: Effort, seconds: float, of: float
) -> Judgement:
    search = partial(search_position, work=work, seconds=seconds, of=of)
    solved = _solve(before, move, work, of)
    judgement = solved or search_move(before, move, reply.best if reply else None, search)
    return with_reason(before, judgement, work, of)


def _weigh(before: Position, move: str, depth: int, work: Effort) -> MoveVerdict:
    if solved := _solve(before, move, work, SEARCH_SECONDS):
        return solved.played
    search = partial(search_position, work=work, seconds=_ATTEMPT_SECONDS, of=SEARCH_SECONDS)
    return search_verdict(before, move, search(before, depth=depth or MAX_PLY, focus=move), search)


def _solve(before: Position, move: str, work: Effort, of: float) -> Judgement | None:
    if not proven_from_start(before.variant):
        return None
    with work.deadline(SOLVE_SECONDS, of=of) as deadline:
        solved = solve_move(before, move, deadline)
    work.hurried |= deadline.expired
    return solved
