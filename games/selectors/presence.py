from typing import Any

from django.db.models import Count, Q, QuerySet

from games import timing
from games.models import Player, Presence, Room, Seat, Spectator
from games.models.players import public_id
from games.selectors.players import describe_player

NAMED_WATCHERS = 30


def count_people(sockets: QuerySet[Presence] | QuerySet[Spectator]) -> int:
    """A player counts once however many tabs they have; each anonymous socket counts."""
    people = Count("player", distinct=True) + Count("pk", filter=Q(player=None))
    count: int = sockets.aggregate(people=people)["people"]
    return count


def count_online() -> int:
    return count_people(Presence.objects.all())


def count_spectators(room_id: int) -> int:
    return count_people(Spectator.objects.filter(room_id=room_id))


def presence_message(room: Room) -> dict[str, Any]:
    spectators = count_spectators(room.pk)
    named = Player.objects.filter(pk__in=Spectator.objects.filter(room=room).values("player"))
    watchers = named.order_by("is_guest", "pk")[:NAMED_WATCHERS] if spectators else []
    seated = Seat.objects.filter(room=room, player__isnull=False)
    return {
        "type": "presence",
        "spectators": spectators,
        "watchers": [describe_player(player) for player in watchers],
        "players": [
            {"id": public_id(player), "online": away is None, "claim_in": _claim_in(room, away)}
            for player, away in dict(seated.values_list("player", "away_since")).items()
        ],
    }


def _claim_in(room: Room, away_since: float | None) -> int | None:
    if away_since is None or room.status != Room.Status.PLAYING:
        return None
    return max(0, round((away_since + timing.CLAIM_AFTER - timing.now()) * 1000))
