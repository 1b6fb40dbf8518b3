from typing import Any

from django.db.models import Count, Q, QuerySet

from games import timing
from games.models import Player, Presence, Spectator
from games.models.players import public_id
from games.selectors.players import describe_player
from games.selectors.tables import read_table
from games.table import Table

NAMED_WATCHERS = 30


def count_people(sockets: QuerySet[Presence] | QuerySet[Spectator]) -> int:
    """A player counts once however many tabs they have; each anonymous socket counts."""
    people = Count("player", distinct=True) + Count("pk", filter=Q(player=None))
    count: int = sockets.aggregate(people=people)["people"]
    return count


def count_online() -> int:
    return count_people(Presence.objects.all())


def presence_message(code: str) -> dict[str, Any]:
    table = read_table(code)
    away = {seat.player_id: seat.away_since for seat in table.seats if seat.player_id}
    return {
        "type": "presence",
        "spectators": table.spectators,
        "watchers": _watchers(table) if table.spectators else [],
        "players": [
            {"id": public_id(player), "online": since is None, "claim_in": _claim_in(table, since)}
            for player, since in away.items()
        ],
    }


def _watchers(table: Table) -> list[dict[str, Any]]:
    named = Player.objects.filter(presence__room=table.room).exclude(pk__in=table.player_ids)
    return list(map(describe_player, named.distinct().order_by("is_guest", "pk")[:NAMED_WATCHERS]))


def _claim_in(table: Table, away_since: float | None) -> int | None:
    if away_since is None or not table.is_playing:
        return None
    return max(0, round((away_since + timing.CLAIM_AFTER - table.now) * 1000))
