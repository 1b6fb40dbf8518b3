"""A player's notifications in words, and the games in which it is their turn."""

from math import inf
from typing import TypedDict

from django.db.models import QuerySet

from games import timing
from games.models import Player, Room
from games.room_state import acting_seat
from games.rules import Variant
from games.selectors.snapshots import with_seats
from lobby.notifications.models import Notification
from lobby.notifications.notifying import Kind

_WORDS = {
    Kind.TURN: "It is your turn against {name} in {game}.",
    Kind.DEADLINE: "Only a few hours are left for your move against {name} in {game}.",
    Kind.WON: "You won against {name} in {game}.",
    Kind.DREW: "You drew with {name} in {game}.",
    Kind.LOST: "You lost to {name} in {game}.",
    Kind.CALLED_OFF: "Your game of {game} with {name} was called off.",
    Kind.CHALLENGE: "{name} challenges you to {game}.",
    Kind.ACCEPTED: "{name} accepted your challenge.",
    Kind.DECLINED: "{name} declined your challenge.",
    Kind.EVENT: "{title} is about to start.",
}


class News(TypedDict):
    kind: str
    text: str
    link: str
    at: float
    read: bool


class OwnGame(TypedDict):
    code: str
    variant: str
    title: str
    moves: str
    against: str
    seconds_left: float | None
    """For whoever is to move."""


def current(player: Player | int) -> QuerySet[Notification]:
    due = Notification.objects.filter(player=player, due_at__lte=timing.now())
    return due.select_related("about", "room", "challenge").order_by("-due_at", "-pk")


def in_words(notification: Notification) -> News:
    terms = notification.room or notification.challenge
    text = _WORDS[Kind(notification.kind)].format(
        name=notification.about.label if notification.about else "the computer",
        game=terms and Variant.parse(terms.variant).title,
        title=notification.title,
    )
    link = notification.room.get_absolute_url() if notification.room else notification.link
    return {
        "kind": notification.kind,
        "text": text,
        "link": link or "/inbox/",
        "at": notification.due_at,
        "read": notification.read,
    }


def games_of(player: Player) -> tuple[list[OwnGame], list[OwnGame]]:
    """Those that wait for this player, the most urgent first, and those that wait for others.

    An untimed game against the computer is left out, since nobody is kept waiting.
    """
    # Given a filter on status instead, the database would start from every room in play.
    rooms = Room.objects.filter(pk__in=player.seats.values("room"), game_number__gt=0)
    unfinished = with_seats(rooms.exclude(status__in=Room.OVER))
    turns: list[OwnGame] = []
    waits: list[OwnGame] = []
    for room in sorted(unfinished, key=lambda room: (room.deadline or inf, room.turn_started_at)):
        seats = list(room.seats.all())
        others = [seat for seat in seats if seat.player_id != player.pk]
        if any(seat.player_id for seat in others) or (others and room.days):
            own = seats[acting_seat(room) or 0].player_id == player.pk
            names = (seat.player.label if seat.player else seat.engine_label for seat in others)
            (turns if own else waits).append(
                {
                    "code": room.code,
                    "variant": room.variant,
                    "title": Variant.parse(room.variant).title,
                    "moves": room.moves,
                    "against": " and ".join(names),
                    "seconds_left": room.deadline and max(0, room.deadline - timing.now()),
                }
            )
    return turns, waits
