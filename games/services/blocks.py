"""Keeping two players apart, at the wish of either."""

from django.db import transaction

from games import limits, signals
from games.errors import Code, RefusedError
from games.models import Block, Player
from games.selectors.players import identified
from games.services.offers import withdraw_rematch_offers_between


def block(player_id: int | None, other_id: int) -> None:
    blocker = identified(player_id)
    if other_id == blocker.pk or not Player.objects.filter(pk=other_id).exists():
        raise RefusedError(Code.NOT_ALLOWED, "There is no such player to block.")
    limits.BLOCKS.spend(blocker.pk)
    with transaction.atomic():
        signals.player_blocked.send(Block, player_ids={blocker.pk, other_id})
        Block.objects.get_or_create(blocker=blocker, blocked_id=other_id)
    withdraw_rematch_offers_between(blocker.pk, other_id)


def unblock(player_id: int | None, other_id: int) -> None:
    Block.objects.filter(blocker=identified(player_id), blocked_id=other_id).delete()
