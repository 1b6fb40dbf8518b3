"""Taking results from rooms that have finished. A room stores its own, so none can be missed."""

from django.db.models import Q

from games import timing
from games.models import Game, Participant, Room
from games.room_state import RoomState
from lobby.tournaments.changing import changing, present, undecided
from lobby.tournaments.models import Entrant, Pairing, Tournament

BREAK = 5.0
"""Seconds to see how a game ended, before the next."""

Result = Pairing.Result

_BATCH = 20
_GIVEN_UP = (Game.Reason.TIMEOUT, Game.Reason.ABANDONED)


def collect_results(tournament: Tournament) -> None:
    over = undecided(tournament).filter(room__status__in=Room.OVER)
    # Read before the lock, and written in batches, since on SQLite it holds up every move.
    while pairings := list(over.select_related("room__game", "first", "second")[:_BATCH]):
        read = [(pairing, *_read(pairing)) for pairing in pairings]
        with changing(tournament) as locked:
            for pairing, result, absent in read:
                decide(locked, pairing, result, forfeit=bool(absent))
                missing = locked.entrants.filter(pk__in=absent, state=Entrant.State.ACTIVE)
                if absent:
                    # Somebody whose page is open may only have looked away, and keeps their place.
                    here = Q() if locked.is_arena else Q(pk__in=present(missing))
                    missing.exclude(here).update(state=Entrant.State.PAUSED)


def decide(tournament: Tournament, pairing: Pairing, result: str, *, forfeit: bool) -> None:
    """The caller holds the lock. The first decision stands."""
    if not undecided(tournament).filter(pk=pairing.pk).update(result=result, forfeit=forfeit):
        return
    # An arena waits even after a game that was never seated, or it would pair it again at once.
    next_at = timing.now() + (BREAK if pairing.room_id or tournament.is_arena else 0)
    if tournament.is_arena:
        Entrant.objects.filter(pk__in=[pairing.first_id, pairing.second_id]).update(free_at=next_at)
    elif pairing.leg == 1:
        second_leg = {"round": pairing.round, "leg": 2, "second": pairing.first_id}
        undecided(tournament).filter(**second_leg).update(due_at=next_at)


def _read(pairing: Pairing) -> tuple[str, list[int]]:
    """The result, and who never turned up. A swap changes seats, so this goes by their places."""
    room, sides = pairing.room, (pairing.first, pairing.second)
    assert room is not None
    assert room.game is not None
    if room.game.reason == Game.Reason.ABORTED:
        return Result.VOID, []
    if room.game.winner is None:
        return Result.DRAW, []
    place = Participant.objects.get(game=room.game, seat=room.game.winner).place or 0
    result = (Result.FIRST, Result.SECOND)[place]
    if room.game.reason not in _GIVEN_UP:
        return result, []
    state = RoomState(room, list(room.seats.all()), timing.now())
    unmoved = {seat.place for seat in state.seats if not state.has_moved(seat)}
    winner, loser = sides[place], sides[1 - place]
    assert winner is not None
    assert loser is not None
    if 1 - place not in unmoved:
        return result, []
    if place in unmoved and not present(Entrant.objects.filter(pk=winner.pk)).exists():
        return Result.NEITHER, [winner.pk, loser.pk]
    return result, [loser.pk]
