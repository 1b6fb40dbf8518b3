"""Giving each pairing its room, in a transaction of its own, so that moves can come between."""

import time

from django.db import transaction

from ai.engines.catalog import engine_label
from ai.engines.ladder.rungs import PAUSE
from games import timing
from games.errors import RefusedError
from games.models import Room
from games.policy import Policy
from games.rules import Position
from games.selectors.players import blocks_between
from games.services.seating import Engine, create_room
from games.statements import on_postgresql
from lobby.matchmaking.terms import Terms
from lobby.tournaments.changing import changing, undecided
from lobby.tournaments.models import Entrant, Pairing, Tournament
from lobby.tournaments.results import decide

# SQLite has no queue for its lock: a waiting move tries again only every millisecond or two.
_BETWEEN_ROOMS = 0.002
_FORFEITS = {
    (True, False): Pairing.Result.FIRST,
    (False, True): Pairing.Result.SECOND,
    (False, False): Pairing.Result.NEITHER,
}


def seat_due_games(tournament: Tournament) -> None:
    due = undecided(tournament).filter(room=None, due_at__lte=timing.now())
    for pairing_id in list(due.order_by("pk").values_list("pk", flat=True)):
        with changing(tournament) as locked:
            pairing = due.select_related("first__player", "second__player").filter(pk=pairing_id)
            if locked.paused_at is None and (found := pairing.first()):
                _seat(locked, found)
        if not on_postgresql():
            time.sleep(_BETWEEN_ROOMS)


def policy_for(tournament: Tournament, player_ids: list[int]) -> Policy:
    estranged = len(player_ids) == 2 and blocks_between(player_ids[0], player_ids[1:])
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


def _seat(tournament: Tournament, pairing: Pairing) -> None:
    assert pairing.second is not None
    able = pairing.first.can_play, pairing.second.can_play
    if able in _FORFEITS:
        result = Pairing.Result.VOID if tournament.is_arena else _FORFEITS[able]
        decide(tournament, pairing, result, forfeit=True)
        return
    try:
        with transaction.atomic():
            pairing.room = _room(tournament, [pairing.first, pairing.second])
            pairing.save(update_fields=["room"])
    except RefusedError:  # One of them may no longer play the other.
        pairing.room = None
        decide(tournament, pairing, Pairing.Result.VOID, forfeit=False)


def _room(tournament: Tournament, sides: list[Entrant]) -> Room:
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
        policy=policy_for(tournament, people),
    )
