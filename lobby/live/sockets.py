"""The lobby's sockets."""

from collections.abc import Collection
from typing import Annotated, Literal

import msgspec

from games.broadcast import encode
from games.clock import Clock
from games.errors import Code, RefusedError
from games.models import Player, SiteSettings
from games.protocol import ClientMessage, Sync
from games.realtime.database import DatabaseThreads, in_background, in_database
from games.rules.swap import SwapRule
from games.selectors.players import describe_player
from games.selectors.site import site_message
from games.services.moderation import dismiss_lifted_ban
from lobby import limits
from lobby.live.crowd import Crowd
from lobby.live.lists import MAX_PAGES, Page, RoomLists
from lobby.live.polling import PolledSocket
from lobby.live.queue import queue
from lobby.matchmaking.notices import challenges_by_player, notices_by_player
from lobby.matchmaking.terms import Terms
from lobby.messages import (
    Challenges,
    CrowdCount,
    Identity,
    ListName,
    Notices,
    Rooms,
    SearchEnded,
    Searching,
)
from lobby.notifications.notifying import InboxChanged, player_topic

room_lists, crowd = RoomLists(), Crowd()


class Seek(ClientMessage):
    variant: str
    clock: Clock
    rated: bool = False
    swap: SwapRule | None = None


class Cancel(ClientMessage): ...


class Browse(ClientMessage):
    list: ListName
    page: Annotated[int, msgspec.Meta(ge=1, le=MAX_PAGES)]


class LobbySocket(PolledSocket):
    decoder = msgspec.json.Decoder(Seek | Cancel | Browse)
    sends = (Rooms, CrowdCount, Searching, SearchEnded)
    interval = 1.0

    async def greet(self) -> None:
        self.pages = {
            "mine": Page("mine", 1, self.visitor.player_id),
            "open": Page("open", 1),
            "live": Page("live", 1),
        }
        if self.visitor.player_id is not None:
            await in_database(room_lists.own.scan, [self.visitor.player_id])
        await super().greet()

    async def farewell(self) -> None:
        await super().farewell()
        await queue.abandon(self)

    async def handle(self, message: Seek | Cancel | Browse) -> None:
        match message:
            case Seek():
                await queue.join(
                    self, Terms.read(message.variant, message.clock, message.rated, message.swap)
                )
            case Cancel():
                await queue.cancel(self)
            case Browse():
                await in_database(limits.PAGE_TURNS.spend, self.visitor.address)
                self.pages[message.list] = self.pages[message.list]._replace(number=message.page)
                await self.refresh([self], in_database)

    @classmethod
    async def poll(cls, threads: DatabaseThreads = in_background) -> None:
        if viewer_ids := {socket.visitor.player_id for socket in cls.connected} - {None}:
            await threads(room_lists.own.scan_if_due, viewer_ids)
        await super().poll(threads)

    @classmethod
    async def refresh(cls, sockets: Collection["LobbySocket"], threads: DatabaseThreads) -> None:
        pages = {page for socket in sockets for page in socket.pages.values()}
        lists, counts = await threads(lambda: (room_lists.read(pages), encode(crowd.read())))
        texts = {page: encode(message) for page, message in lists.items()}
        for socket in sockets:
            socket.show("crowd", counts)
            for name, page in list(socket.pages.items()):
                if page in texts:  # Missing if the viewer turned the page during the read.
                    socket.show(name, texts[page])


class ChallengeSocket(PolledSocket):
    """Challenges alone, for programs."""

    takes_bots = True
    decoder = msgspec.json.Decoder(Sync)
    sends = (Challenges,)

    async def greet(self) -> None:
        if self.visitor.player_id is None:
            raise RefusedError(Code.NOT_ALLOWED, "Sign in to receive challenges.")
        await super().greet()

    async def handle(self, message: Sync) -> None:
        self.show("challenges", self.shown.pop("challenges"))

    @classmethod
    async def refresh(
        cls, sockets: Collection["ChallengeSocket"], threads: DatabaseThreads
    ) -> None:
        # A socket that has just opened is alone here, and its presence is not stored yet.
        challenges = await threads(challenges_by_player, next(iter(sockets)).visitor.player_id)
        for socket in sockets:
            socket.show("challenges", encode(challenges[socket.visitor.player_id]))


class Dismiss(ClientMessage):
    notice: Literal["ban_lifted"]


class NoticeSocket(PolledSocket):
    """What a page holds open to hear of whatever concerns its visitor, who may be anonymous."""

    decoder = msgspec.json.Decoder(Dismiss)
    sends = (Identity, Challenges, Notices, InboxChanged)

    async def greet(self) -> None:
        # The rest comes with the next round, so that a class opening a page shares one read.
        player = await in_database(Player.objects.filter(pk=self.visitor.player_id or 0).first)
        self.send(Identity(type="me", player=describe_player(player) if player else None))
        if player is not None:
            await self.follow(player_topic(player.pk))
        self.connected.add(self)

    async def handle(self, message: Dismiss) -> None:
        await in_database(dismiss_lifted_ban, self.visitor.player_id or 0)

    @classmethod
    async def refresh(cls, sockets: Collection["NoticeSocket"], threads: DatabaseThreads) -> None:
        site, challenges, notices = await threads(
            lambda: (SiteSettings.current(), challenges_by_player(), notices_by_player())
        )
        # The switches are published too. Reading them makes up for a message that was lost.
        site_text = encode(site_message(site))
        for socket in sockets:
            socket.show("site", site_text)
            if player_id := socket.visitor.player_id:
                socket.show("challenges", encode(challenges[player_id]))
                socket.show("notices", encode(notices[player_id]))
