from functools import partial

from django.contrib.sessions.backends.base import SessionBase
from django.dispatch import receiver
from django.http import HttpRequest

from games import signals
from games.models import Game, Seat
from games.room_state import RoomState
from lobby.accounts.passwords import password_replaced
from lobby.accounts.receivers import signing_out
from lobby.notifications.models import Notification, Subscription
from lobby.notifications.notifying import Kind, notify, tell_pages
from lobby.notifications.subscriptions import SESSION_KEY

WARNING = 6 * 60 * 60
"""How long before a correspondence deadline its reminder comes."""


@receiver(signals.patient_turn_started)
def tell_whose_turn(state: RoomState, **_: object) -> None:
    if not _is_told_of(state):
        return
    seat, room = state.seat_to_move, state.room
    _forget_the_last_turn(state)
    if seat.player_id is None:
        return
    tell = partial(notify, seat.player_id, room=room, about_id=_opponent(state, seat))
    tell(Kind.TURN, read=_is_looking(state, seat))
    if room.days and room.deadline:
        tell(Kind.DEADLINE, at=room.deadline - WARNING)


@receiver(signals.game_finished)
def tell_the_result(game: Game, state: RoomState, **_: object) -> None:
    if state.policy.absence != "nothing" or not _is_told_of(state):
        return
    _forget_the_last_turn(state)
    for player_id, seat in {seat.player_id: seat for seat in state.seats if seat.player_id}.items():
        if game.reason == Game.Reason.ABORTED:
            kind = Kind.CALLED_OFF
        elif game.winner == seat.number:
            kind = Kind.WON
        else:
            kind = Kind.DREW if game.winner is None and game.loser != seat.number else Kind.LOST
        notify(
            player_id,
            kind,
            room=state.room,
            about_id=_opponent(state, seat),
            read=_is_looking(state, seat),
        )


@receiver(signing_out)
def stop_pushing_here(request: HttpRequest, **_: object) -> None:
    Subscription.objects.filter(pk=request.session.get(SESSION_KEY, 0)).delete()


@receiver(password_replaced)
def stop_pushing_elsewhere(player_id: int, session: SessionBase | None, **_: object) -> None:
    staying = session.get(SESSION_KEY, 0) if session else 0
    Subscription.objects.filter(player=player_id).exclude(pk=staying).delete()


def _is_told_of(state: RoomState) -> bool:
    """Nobody is waiting in an untimed game against the computer, or in pass-and-play."""
    return len(state.player_ids) > 1 or bool(state.room.days and state.has_engine)


def _forget_the_last_turn(state: RoomState) -> None:
    Notification.objects.filter(room=state.room, kind__in=[Kind.TURN, Kind.DEADLINE]).delete()
    for player_id in state.player_ids:
        tell_pages(player_id)


def _opponent(state: RoomState, seat: Seat) -> int | None:
    return min(state.player_ids - {seat.player_id}, default=None)


def _is_looking(state: RoomState, seat: Seat) -> bool:
    """A correspondence game's tab may have been open for days, with nobody at it."""
    return seat.away_since is None and not state.room.days
