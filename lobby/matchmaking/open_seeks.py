"""A seek for a correspondence game. It is a public room, which waits whoever is online."""

import secrets
from contextlib import suppress

from games.errors import RefusedError
from games.models import Block, Player, Room
from games.rules import Position
from games.services.seating import create_room, join_room
from games.services.shelter import check_shelter
from lobby import limits
from lobby.matchmaking.meeting import check_may_play
from lobby.matchmaking.terms import Terms

_TRIED = 5


def seek_by_correspondence(player: Player, terms: Terms) -> Room:
    """Join the oldest seek on these terms, or else leave one. Asking again leaves no second."""
    limits.SEEKS.spend(player.pk)
    check_may_play(player, terms)
    check_shelter([player], anybody=True)
    waiting = Room.objects.filter(
        status=Room.Status.WAITING,
        days=terms.days,
        visibility=Room.Visibility.PUBLIC,
        source="seek",
        **terms.columns(),
    ).order_by("pk")
    others = (
        waiting.exclude(host=player)
        .exclude(host__in=Block.objects.filter(blocker=player).values("blocked"))
        .exclude(host__in=Block.objects.filter(blocked=player).values("blocker"))
    )
    for room in others[:_TRIED]:
        with suppress(RefusedError):  # Somebody else has just taken it.
            join_room(room.code, player)
            return Room.objects.get(pk=room.pk)
    return waiting.filter(host=player).first() or create_room(
        Position.start(terms.variant),
        [player, None],
        host=player,
        public=True,
        clock=terms.clock,
        rated=terms.rated,
        swap=terms.swap,
        starter=secrets.randbelow(2),
        source="seek",
    )
