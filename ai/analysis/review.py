"""Judging the moves of a game."""

from msgspec import Struct

from ai.analysis.kinds import Attempt, Review, positions_through
from ai.analysis.marks import Judgement, MoveVerdict, accuracy, mark_of, turning_point
from ai.analysis.options import SEARCH_SECONDS, SOLVE_SECONDS, for_clients, line_from, ranked
from ai.analysis.solved_moves import LINE_MOVES, solve_move
from ai.analysis.work import Work
from ai.engines.deadline import Deadline
from ai.engines.reach import proven_from_start
from ai.engines.verdicts import THREE_PLAYER_ASSUMPTION, Verdict, assess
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
    return _judge(before, after.moves[-1], None, work, SEARCH_SECONDS, SEARCH_SECONDS)


def _judge(
    before: Position, move: str, reply: Judgement | None, work: Work, seconds: float, of: float
) -> Judgement:
    if not proven_from_start(before.variant):
        with work.deadline(seconds, of=of) as deadline:
            return _search_move(before, move, reply, deadline)
    with work.deadline(SOLVE_SECONDS, of=of) as deadline:
        solved = solve_move(before, move, deadline)
    work.hurried |= deadline.expired
    return solved or _search_move(before, move, reply, Deadline(0))


def _search_move(
    before: Position, move: str, reply: Judgement | None, deadline: Deadline
) -> Judgement:
    assessment = assess(before, deadline)
    verdicts = ranked(before, assessment)
    played = next(each for each in verdicts if each.move == move)
    others = [each for each in verdicts if each is not played]
    if played.outcome is None and reply is not None and before.variant.players == 2:
        played = _in_hindsight(before, move, reply.best) or played
    best = max([played, *others[:1]], key=lambda each: each.rank)
    mark = mark_of(played, best)
    # An unproven rival might be better still, unless the best is a win or loses like the rest.
    settled = best.outcome == "win" or all(each.outcome for each in others)
    measured = played.outcome != best.outcome or (played.exact and best.exact)
    proven = played.outcome is not None and settled and measured
    line = () if mark == "best" else line_from(best, assessment)[:LINE_MOVES]
    return Judgement(mark, proven, not others, played, best, line)


def _in_hindsight(before: Position, move: str, best_reply: MoveVerdict) -> MoveVerdict | None:
    """What the next position's proof says of the move that led to it."""
    turns = best_reply.turns
    if best_reply.outcome == "win":
        return for_clients(before, Verdict(move, -1, "loss", proven=True, turns=turns))
    if best_reply.outcome == "loss":
        return for_clients(before, Verdict(move, 1, "win", proven=True, turns=turns and turns + 1))
    return None
