from collections.abc import Collection
from typing import Any

from django.db.models import Q

from games.models import Block, Player


def describe_player(player: Player) -> dict[str, Any]:
    return {"id": player.public_id, "name": player.name, "guest": player.is_guest}


def blocks_between(player_id: int, other_ids: Collection[int]) -> bool:
    """Whether the player has blocked any of the others, or been blocked by one."""
    return Block.objects.filter(
        Q(blocker=player_id, blocked__in=other_ids) | Q(blocked=player_id, blocker__in=other_ids)
    ).exists()
