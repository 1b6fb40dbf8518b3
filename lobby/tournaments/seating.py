"""Giving each pairing its room, in a transaction of its own, so that moves can come between."""

from django.db import transaction

from ai.engines.catalog import engine_label
from ai.engines.ladder.rungs import PAUSE
from games import timing
from games.errors import RefusedError
from games.models import Block, Room
from games.policy import Policy
from games.rules import Position
from games.services.seating import Engine, check_bot_has_room, create_room
from games.statements import execute
from lobby.matchmaking.terms import Terms
from lobby.tournaments.changing import undecided
from lobby.tournaments.models import Entrant, Pairing, Tournament
from lobby.tournaments.results import decide

_READ_TOGETHER = 25
# Plain SQL, since the ORM would take longer over these than over making the room.
_LOCK_IF_RUNNING = """
    UPDATE tournaments_tournament SET changed_at = %s WHERE id = %s AND paused_at IS NULL
    RETURNING chat"""
_IS_UNSEATED = "SELECT 1 FROM tournaments_pairing WHERE id = %s AND room_id IS NULL AND result = ''"
_GIVE_ROOM = "UPDATE tournaments_pairing SET room_id = %s WHERE id = %s"
_FORFEITS = {
    (True, False): Pairing.Result.FIRST,
    (False, True): Pairing.Result.SECOND,
    (False, False): Pairing.Result.NEITHER,
}


def seat_due_games(tournament: Tournament) -> None:
    due = undecided(tournament).filter(room=None, due_at__lte=timing.now()).order_by("pk")
    # Read a few at a time, so that somebody who has just left is seldom seated.
    while pairings := list(due.select_related("first__player", "second__player")[:_READ_TOGETHER]):
        players = {
            side.player_id for each in pairings for side in (each.first, each.second) if side
        }
        blocks = Block.objects.filter(blocker__in=players, blocked__in=players)
        estranged = set(map(frozenset, blocks.values_list("blocker", "blocked")))
        for pairing in pairings:
            with transaction.atomic():
                if not (running := execute(_LOCK_IF_RUNNING, [timing.now(), tournament.pk])):
                    return
                tournament.chat = bool(running[0][0])
                if execute(_IS_UNSEATED, [pairing.pk]):
                    _seat(tournament, pairing, estranged)


def policy_for(tournament: Tournament, *, estranged: bool) -> Policy:
    """`estranged` says whether one of the two has blocked the other."""
    return Policy(
        offers=() if estranged else ("draw",),
        first_move_seconds=timing.FIRST_MOVE_PRIVATE
        if tournament.swap
        else timing.FIRST_MOVE_PUBLIC,
        missed_first_move="loss",
        chat="everyone" if tournament.chat and not estranged else "nobody",
        engine_help=False,
        engine_pause=PAUSE,
    )


def _seat(tournament: Tournament, pairing: Pairing, estranged: set[frozenset[int]]) -> None:
    assert pairing.second is not None
    able = _can_sit(tournament, pairing.first), _can_sit(tournament, pairing.second)
    if able in _FORFEITS:
        result = Pairing.Result.VOID if tournament.is_arena else _FORFEITS[able]
        decide(tournament, pairing, result, forfeit=True)
        return
    try:
        with transaction.atomic():
            room = _room(tournament, [pairing.first, pairing.second], estranged)
            execute(_GIVE_ROOM, [room.pk, pairing.pk])
    except RefusedError:  # One of them may no longer play the other.
        decide(tournament, pairing, Pairing.Result.VOID, forfeit=False)


def _can_sit(tournament: Tournament, entrant: Entrant) -> bool:
    """Asked of each side, so that one who cannot be seated does not cost the other a point."""
    if (player := entrant.player) is not None:
        if player.sheltered and tournament.classroom_id is None:
            return False
        try:
            check_bot_has_room(player)
        except RefusedError:
            return False
    return entrant.can_play


def _room(tournament: Tournament, sides: list[Entrant], estranged: set[frozenset[int]]) -> Room:
    terms, people = Terms.of(tournament), [side.player_id for side in sides if side.player_id]
    return create_room(
        Position.start(terms.variant),
        [side.player or Engine(side.engine, engine_label(side.engine)) for side in sides],
        host=None,
        public=tournament.public,
        clock=terms.clock,
        rated=terms.rated and len(people) == 2,
        swap=terms.swap,
        source="tournament",
        policy=policy_for(tournament, estranged=frozenset(people) in estranged),
    )
