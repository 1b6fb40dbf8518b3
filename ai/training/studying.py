"""Looking through a finished game for its players' mistakes, and for a puzzle."""

import msgspec
from django.db import transaction
from django.db.models import QuerySet

from ai.analysis.answers import store_answer, stored_answer
from ai.analysis.history import positions_through, reviewed_from
from ai.analysis.kinds import Review, Verdicts
from ai.analysis.marks import Judgement, passes
from ai.analysis.messages import ReviewedGame
from ai.analysis.options import weigh_options
from ai.analysis.questions import cache_key
from ai.analysis.review import review_game
from ai.analysis.work import Effort
from ai.engines.exact.solver import shared_solver
from ai.engines.ladder.rungs import LADDER_VARIANTS
from ai.engines.puzzles.mining import puzzles_in, with_rating
from ai.engines.puzzles.proving import MOST_TURNS
from ai.engines.puzzles.puzzle import Puzzle
from ai.training.models import Mistake, StoredPuzzle, UnstudiedGame
from games import timing
from games.models import Game, Participant, Room
from games.room_state import position_after
from games.rules import Position, format_moves
from games.selectors.snapshots import game_record

PUZZLES_FROM_A_GAME = 3
"""For each player. The rest of their mistakes are only counted."""


def study(game: Game, effort: Effort) -> None:
    end = position_after(game.variant, game.moves)
    positions, opening = positions_through(end), reviewed_from(game_record(game))
    judgements = _review(end, opening, effort) if end.ply > opening else []
    people = {seat.seat for seat in _people_in(game)}
    costly = {
        ply: each
        for ply, each in enumerate(judgements)
        if each and each.why and positions[ply].seat in people
    }
    puzzles = {
        ply: _as_puzzle(positions[ply], costly[ply], effort)
        for seat in people
        for ply in _worth_repeating({p: j for p, j in costly.items() if positions[p].seat == seat})
    }
    public = game.room.visibility == Room.Visibility.PUBLIC and end.variant in LADDER_VARIANTS
    mined = _best_puzzle(positions[opening:]) if public else None
    with transaction.atomic():
        if not UnstudiedGame.objects.filter(game=game).delete()[0]:
            return
        rows = [StoredPuzzle.of(each, each.exact_key) for each in puzzles.values()]
        rows += [StoredPuzzle.of(mined, mined.key)] if mined else []
        StoredPuzzle.objects.bulk_create(rows, ignore_conflicts=True)
        # Read afresh: a guest may have signed in meanwhile, or an account have been deleted.
        for seat in _people_in(game):
            for ply, judgement in costly.items():
                if positions[ply].seat == seat.seat and seat.player_id:
                    _record(seat.player_id, game, ply, judgement, puzzles.get(ply))


def _people_in(game: Game) -> QuerySet[Participant]:
    return game.participants.filter(player__deleted=False, player__is_bot=False)


def _review(end: Position, opening: int, effort: Effort) -> list[Judgement | None]:
    """The review that the game's page shows, which is then ready if it is opened."""
    question = Review(variant="", opening=opening).canonical(end)
    key = cache_key(msgspec.json.encode(question).decode())
    if stored := stored_answer(key):
        return msgspec.json.decode(stored, type=ReviewedGame).moves
    reviewed = review_game(question, effort)
    if not effort.hurried:
        store_answer(key, msgspec.json.encode(reviewed).decode())
    return reviewed.moves


def _worth_repeating(judgements: dict[int, Judgement]) -> list[int]:
    """Those that a person could have seen, the plainest first."""
    lengths = [
        (len(each.why.line), ply)
        for ply, each in judgements.items()
        if each.why and 0 < len(each.why.line) < 2 * MOST_TURNS
    ]
    return [ply for _, ply in sorted(lengths)[:PUZZLES_FROM_A_GAME]]


def _as_puzzle(before: Position, judgement: Judgement, effort: Effort) -> Puzzle:
    """Any move that would pass as a retry in the review solves it."""
    verdicts = weigh_options(Verdicts(variant="").canonical(before), effort).verdicts
    best = judgement.best.move
    also = tuple(each.move for each in verdicts if each.move != best and passes(each, judgement))
    themes = (judgement.why.theme,) if judgement.why else ()
    pos = format_moves(before.variant, before.moves)
    return Puzzle(str(before.variant), pos, (best,), themes, goal="better", also=also)


def _best_puzzle(positions: list[Position]) -> Puzzle | None:
    found = puzzles_in(positions, "win", shared_solver(positions[0].variant))
    best = max(found, key=lambda each: each.turns, default=None)
    return with_rating(best) if best and best.turns > 1 else None


def _record(
    player_id: int, game: Game, ply: int, judgement: Judgement, puzzle: Puzzle | None
) -> None:
    assert judgement.why is not None
    key, now = puzzle.exact_key if puzzle else None, timing.now()
    # The same mistake again brings its puzzle forward, and does not add a second.
    if key and Mistake.objects.filter(player=player_id, puzzle=key).update(due_at=now):
        key = None
    Mistake.objects.create(
        player_id=player_id,
        game=game,
        ply=ply,
        move=judgement.played.move,
        theme=judgement.why.theme,
        why=judgement.why.text,
        puzzle_id=key,
        due_at=now if key else None,
    )
