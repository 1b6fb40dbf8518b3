from collections import defaultdict
from collections.abc import Collection
from typing import Literal, TypedDict

import msgspec

from games.broadcast import encode
from games.errors import Code, RefusedError
from games.models import Player, Room, Seat
from games.protocol import Sync
from games.realtime.database import DatabaseThreads, in_database
from lobby.live.polling import PolledSocket
from lobby.matchmaking.challenges import current_challenges
from lobby.matchmaking.notices import describe_challenge
from lobby.messages import ShownChallenge
from lobby.models import Challenge


class Agenda(TypedDict):
    type: Literal["bot"]
    playing: list[str]
    """The codes of its games under way, however they began."""
    challenges: list[ShownChallenge]


class BotSocket(PolledSocket):
    """All that a bot has to act on, so that it needs no memory of its own."""

    takes_bots = True
    decoder = msgspec.json.Decoder(Sync)
    sends = (Agenda,)

    async def greet(self) -> None:
        bots = Player.objects.filter(pk=self.visitor.player_id or 0, is_bot=True)
        if not await in_database(bots.exists):
            raise RefusedError(Code.NOT_ALLOWED, "This socket needs a bot's token.")
        await super().greet()

    async def handle(self, message: Sync) -> None:
        self.show("bot", self.shown.pop("bot"))

    @classmethod
    async def refresh(cls, sockets: Collection["BotSocket"], threads: DatabaseThreads) -> None:
        agendas = await threads(_agendas, {socket.visitor.player_id for socket in sockets})
        for socket in sockets:
            socket.show("bot", encode(agendas[socket.visitor.player_id]))


def _agendas(bot_ids: set[int | None]) -> defaultdict[int | None, Agenda]:
    agendas: defaultdict[int | None, Agenda] = defaultdict(
        lambda: {"type": "bot", "playing": [], "challenges": []}
    )
    seats = Seat.objects.filter(player__in=bot_ids, room__status=Room.Status.PLAYING)
    for bot_id, code in seats.values_list("player", "room__code").order_by("room").distinct():
        agendas[bot_id]["playing"].append(code)
    received = current_challenges().filter(opponent__in=bot_ids, state=Challenge.State.OPEN)
    for challenge in received.select_related("challenger", "opponent").order_by("pk"):
        agendas[challenge.opponent_id]["challenges"].append(describe_challenge(challenge))
    return agendas
