"""Judging the moves of a game."""

from msgspec import Struct

from ai.analysis.history import positions_through
from ai.analysis.kinds import Attempt, Review
from ai.analysis.marks import Judgement, accuracy, turning_point
from ai.analysis.options import SEARCH_SECONDS, SOLVE_SECONDS
from ai.analysis.searched_moves import search_move
from ai.analysis.solved_moves import solve_move
from ai.analysis.work import Work
from ai.engines.reach import proven_from_start
from ai.engines.verdicts import THREE_PLAYER_ASSUMPTION, Assessment, assess
from games.rules import Position

REVIEW_SECONDS = 8.0
MOST_SECONDS_A_MOVE = 0.3


class GameReview(Struct):
    moves: list[Judgement | None]
    accuracy: list[int | None]
    turning_point: int | None
    assumption: str | None


def review_game(question: Review, work: Work) -> GameReview:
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
    return GameReview(
        judgements,
        [accuracy(judgements[seat::players]) for seat in range(players)],
        turning_point(judgements),
        THREE_PLAYER_ASSUMPTION if players == 3 else None,
    )


def judge_attempt(question: Attempt, work: Work) -> Judgement:
    before, after = positions_through(question.position)[-2:]
    return _judge(before, after.moves[-1], None, work, SEARCH_SECONDS / 2, SEARCH_SECONDS)


def _judge(
    before: Position, move: str, reply: Judgement | None, work: Work, seconds: float, of: float
) -> Judgement:
    def search(position: Position) -> Assessment:
        with work.deadline(seconds, of=of) as deadline:
            return assess(position, deadline)

    if proven_from_start(before.variant):
        with work.deadline(SOLVE_SECONDS, of=of) as deadline:
            solved = solve_move(before, move, deadline)
        work.hurried |= deadline.expired
        if solved is not None:
            return solved
    return search_move(before, move, reply.best if reply else None, search)
