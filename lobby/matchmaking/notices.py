"""What a player must hear on whichever page they have open, in the protocol's words."""

from collections import defaultdict
from itertools import groupby

from django.db.models import Q
from django.db.models.functions import Length

from games import timing
from games.models import Presence, Room, Seat
from games.room_state import RoomState
from games.selectors.players import describe_player
from lobby.matchmaking.challenges import OPEN_FOR, current_challenges
from lobby.matchmaking.meeting import seats_against_people
from lobby.matchmaking.terms import Terms
from lobby.messages import Challenges, Notices, ShownChallenge
from lobby.models import Challenge

# Two moves as a room stores them: the most that can come before a seat's first.
_FIRST_ROUND_LENGTH = len(" a19 a19")


def describe_challenge(challenge: Challenge) -> ShownChallenge:
    return {
        "id": challenge.pk,
        "from": describe_player(challenge.challenger),
        "to": describe_player(challenge.opponent),
        **Terms.of(challenge).describe(),
        "public": challenge.public,
        "state": str(challenge.state),
        "code": challenge.room.code if challenge.room else None,
    }


def challenges_by_player(arriving: int | None = None) -> defaultdict[int | None, Challenges]:
    """The message of everyone who is connected, or `arriving`, from one query."""
    messages: defaultdict[int | None, Challenges] = defaultdict(
        lambda: {"type": "challenges", "sent": [], "received": []}
    )
    connected = Presence.objects.filter(player__isnull=False).values("player")
    live = Q(expires_at__lte=timing.now() + OPEN_FOR)
    seen = live | Q(challenger__in=connected) | Q(opponent__in=connected)
    if arriving is not None:
        seen |= Q(challenger=arriving) | Q(opponent=arriving)
    current = current_challenges().filter(seen).exclude(room__status__in=Room.OVER).order_by("pk")
    for challenge in current.select_related("challenger", "opponent", "room"):
        described = describe_challenge(challenge)
        messages[challenge.challenger_id]["sent"].append(described)
        if challenge.state == Challenge.State.OPEN:
            messages[challenge.opponent_id]["received"].append(described)
    return messages


def notices_by_player() -> defaultdict[int | None, Notices]:
    """Everyone's message: games that await their first move, and expired challenges."""
    notices: defaultdict[int | None, Notices] = defaultdict(
        lambda: {"type": "notices", "started": [], "expired": []}
    )
    for seats in _games_in_their_first_round():
        terms = Terms.of(room := seats[0].room)
        state = RoomState(room, seats, timing.now())
        moved = {seat.player_id for seat in seats if state.has_moved(seat)}
        for player_id in {seat.player_id for seat in seats} - moved - {None}:
            names = [
                seat.player.label if seat.player else seat.engine_label
                for seat in seats
                if seat.player_id != player_id
            ]
            notices[player_id]["started"].append(
                {
                    **terms.describe(),
                    "code": room.code,
                    "number": room.game_number,
                    "opponents": names,
                }
            )
    expired = Challenge.objects.filter(state=Challenge.State.OPEN, expires_at__lte=timing.now())
    for challenge in expired.select_related("challenger", "opponent").order_by("pk"):
        described = describe_challenge(challenge)
        described["state"] = "expired"
        for player_id in (challenge.challenger_id, challenge.opponent_id):
            notices[player_id]["expired"].append(described)
    return notices


def _games_in_their_first_round() -> list[list[Seat]]:
    """Each game's seats. The newest game is first."""
    young = seats_against_people().alias(played=Length("room__moves") - Length("room__opening"))
    before_a_choice = Q(room__choices="") & ~Q(room__swap="")
    rooms = young.filter(Q(played__lte=_FIRST_ROUND_LENGTH) | before_a_choice).values("room")
    seats = Seat.objects.filter(room__in=rooms).select_related("room", "player")
    ordered = seats.order_by("-room__game", "number")
    return [list(group) for _, group in groupby(ordered, lambda seat: seat.room_id)]
