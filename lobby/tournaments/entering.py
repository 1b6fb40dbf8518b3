"""A player joining, pausing and leaving."""

from contextlib import suppress

from games import timing
from games.errors import Code, RefusedError
from games.models import Player
from games.services.endings import leave as leave_room
from lobby.tournaments.changing import changing, games_of, require_unfinished
from lobby.tournaments.models import Entrant, Tournament
from lobby.tournaments.reminders import forget_reminders, remind_before_the_start

LARGEST_FIELD = 500
LARGEST_ROUND_ROBIN = 20
# Seconds between writes of an entrant's presence, however often they ask.
_NOTED_EVERY = 5


def join(tournament: Tournament, player: Player) -> None:
    """Also how one comes back from a pause or a withdrawal."""
    with changing(tournament) as locked:
        require_unfinished(locked)
        entrant = locked.entrants.filter(player=player).first()
        if entrant is None:
            require_room_for_another(locked)
            entrant = Entrant(tournament=locked, player=player)
        elif entrant.state == Entrant.State.REMOVED:
            raise RefusedError(
                Code.NOT_ALLOWED, "The organiser has removed you from this tournament."
            )
        elif entrant.seed is None:  # They were pausing as it began, so are in no round.
            _refuse_running_round_robin(locked)
        entrant.state, entrant.seen_at = Entrant.State.ACTIVE, timing.now()
        entrant.free_at = max(entrant.free_at, entrant.seen_at)
        entrant.save()
        remind_before_the_start(locked, player.pk)


def require_room_for_another(tournament: Tournament) -> None:
    _refuse_running_round_robin(tournament)
    round_robin = tournament.format == Tournament.Format.ROUND_ROBIN
    most = LARGEST_ROUND_ROBIN if round_robin else LARGEST_FIELD
    if tournament.entrants.exclude(state=Entrant.State.REMOVED).count() >= most:
        raise RefusedError(Code.ROOM_FULL, f"This tournament is full: it takes {most} players.")


def pause(tournament: Tournament, player: Player) -> None:
    """A game under way goes on."""
    with changing(tournament) as locked:
        require_unfinished(locked)
        active = locked.entrants.filter(player=player, state=Entrant.State.ACTIVE)
        active.update(state=Entrant.State.PAUSED)


def leave(tournament: Tournament, player: Player) -> None:
    with changing(tournament) as locked:
        require_unfinished(locked)
        entries = locked.entrants.filter(player=player).exclude(state=Entrant.State.REMOVED)
        if locked.status == Tournament.Status.WAITING:
            forget_reminders(locked, player.pk)
            entries.delete()
        entries.update(state=Entrant.State.WITHDRAWN)
    if entrant := entries.first():
        give_up_games(entrant)


def give_up_games(entrant: Entrant) -> None:
    for code in games_of(entrant).values_list("room__code", flat=True):
        with suppress(RefusedError):  # It has just ended, or this is a rung, which plays on.
            leave_room(code, entrant.player_id)


def note_presence(entrant: Entrant) -> None:
    if entrant.seen_at < timing.now() - _NOTED_EVERY:
        Entrant.objects.filter(pk=entrant.pk).update(seen_at=timing.now())


def _refuse_running_round_robin(tournament: Tournament) -> None:
    round_robin = tournament.format == Tournament.Format.ROUND_ROBIN
    if round_robin and tournament.status != Tournament.Status.WAITING:
        raise RefusedError(Code.NOT_ALLOWED, "A round robin cannot be joined once it has begun.")
