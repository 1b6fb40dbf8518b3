"""Challenges in the protocol's words."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from games.models import Room
from games.selectors.players import describe_player
from lobby.matchmaking.challenges import current_challenges
from lobby.matchmaking.terms import Terms
from lobby.models import Challenge

Json = dict[str, Any]


def describe_challenge(challenge: Challenge) -> Json:
    return {
        "id": challenge.pk,
        "from": describe_player(challenge.challenger),
        "to": describe_player(challenge.opponent),
        **Terms.of(challenge).describe(),
        "public": challenge.public,
        "state": str(challenge.state),
        "code": challenge.room and challenge.room.code,
    }


def challenge_messages(player_ids: Collection[int]) -> dict[int, Json]:
    """A message for each player, from one query. There are fewer challenges than players."""
    sent: defaultdict[int, list[Json]] = defaultdict(list)
    received: defaultdict[int, list[Json]] = defaultdict(list)
    current = current_challenges().exclude(room__status__in=Room.OVER).order_by("pk")
    for challenge in current.select_related("challenger", "opponent", "room"):
        described = describe_challenge(challenge)
        sent[challenge.challenger_id].append(described)
        if challenge.state == Challenge.State.OPEN:
            received[challenge.opponent_id].append(described)
    return {
        player_id: {"type": "challenges", "sent": sent[player_id], "received": received[player_id]}
        for player_id in player_ids
    }
