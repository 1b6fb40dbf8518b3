"""What every socket on the site has in common: identity, limits, topics and error replies."""

import logging
from typing import Any, ClassVar
from uuid import UUID

import msgspec
from channels.generic.websocket import AsyncWebsocketConsumer

from games import limits
from games.errors import RefusedError, unavailable
from games.models import SiteSettings
from games.protocol import ClientMessage, Ref, decode, ref_in
from games.realtime.admission import Visitor, admit, comes_from_this_site
from games.realtime.attendance import attendance
from games.realtime.broadcast import SITE_TOPIC, Close, Envelope, encode
from games.realtime.database import in_database
from games.realtime.hub import hub
from games.realtime.throttle import Throttle
from games.selectors.site import site_message

logger = logging.getLogger(__name__)

_CLOSE_FOR = {
    "banned": Close.BANNED,
    "not_allowed": Close.BANNED,
    "not_found": Close.NOT_FOUND,
    "rate_limited": Close.OVER_LIMIT,
}
# A client that keeps on after this many refusals in a row is not listening.
REFUSALS_BEFORE_CLOSING = 1000


class SiteSocket(AsyncWebsocketConsumer):
    """Subclasses set `decoder`, and write `greet` and `handle`. Either may raise a refusal."""

    decoder: ClassVar[msgspec.json.Decoder[Any]]
    """Reads the union of `ClientMessage`s that this socket accepts."""

    visitor: Visitor
    room_id: int | None = None
    """The room in which this socket counts as present."""

    def __init__(self) -> None:
        self.throttle = Throttle(
            limits.scaled(limits.MESSAGES_PER_SECOND), limits.scaled(limits.MESSAGE_BURST)
        )
        self._topics: list[str] = []
        self._ticket: UUID | None = None
        self._held: list[Envelope] | None = []
        self._refusals = 0
        self._closing = False

    async def greet(self) -> None:
        """Follow topics, then send the opening state. Deliveries are held until this returns."""
        raise NotImplementedError

    async def handle(self, message: Any) -> None:
        raise NotImplementedError

    async def farewell(self) -> None:
        """Called once the socket has closed, even if it was never greeted."""

    def wants(self, envelope: Envelope) -> bool:
        player_id = self.visitor.player_id
        if "only" in envelope:
            return player_id in envelope["only"]
        return "skip" not in envelope or player_id not in envelope["skip"]

    async def follow(self, topic: str) -> None:
        self._topics.append(topic)
        await hub.follow(topic, self)
        if kept := hub.topics[topic].kept:
            await self.deliver(kept)

    async def deliver(self, envelope: Envelope) -> None:
        if self._held is not None:
            self._held.append(envelope)
        elif not self.wants(envelope):
            return
        elif "close" in envelope:
            await self.close(envelope["close"])
        else:
            await self._emit({"type": "websocket.send", "text": envelope["text"]})

    async def send_json(self, message: dict[str, Any]) -> None:
        await self._emit({"type": "websocket.send", "text": encode(message)})

    async def close(self, code: int | bool | None = None, reason: str | None = None) -> None:
        await self._emit({"type": "websocket.close", "code": code and int(code)})
        self._closing = True

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Channels' own loop gives each socket a layer subscription, and each message a task and a
        # hop to the database thread. Together they cost more than the move that they carry.
        self.scope, self._send = scope, send
        try:
            while (event := await receive())["type"] != "websocket.disconnect":
                if event["type"] == "websocket.connect":
                    await self.connect()
                elif not self._closing:
                    await self.receive(event.get("text"), event.get("bytes"))
        finally:
            if self._ticket is not None:
                attendance.leave(self._ticket)
            for topic in self._topics:
                await hub.unfollow(topic, self)
            # Also when Daphne has lost patience with a busy socket, and cancelled it.
            await self.farewell()

    async def connect(self) -> None:
        scope: Any = self.scope
        if not comes_from_this_site(scope):
            await self.close()
            return
        # Accepted first, because a browser cannot see why a handshake was refused.
        await self._emit({"type": "websocket.accept"})
        try:
            await self.follow(SITE_TOPIC)
            self.visitor, site = await in_database(lambda: (admit(scope), SiteSettings.current()))
            await self.greet()
        except RefusedError as refusal:
            await self._refuse(refusal, None)
            await self.close(_CLOSE_FOR.get(refusal.code, Close.TRY_AGAIN))
            return
        self._ticket = attendance.arrive(self.room_id, self.visitor.player_id, self.visitor.address)
        await self.send_json(site_message(site))
        await self.release_deliveries()

    def hold_deliveries(self) -> None:
        self._held = self._held or []

    async def release_deliveries(self) -> None:
        held, self._held = self._held or [], None
        for envelope in held:
            await self.deliver(envelope)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        try:
            if not self.throttle.take():
                raise RefusedError("rate_limited", "You are sending too quickly. Slow down.")
            message: ClientMessage = decode(self.decoder, text_data)
            await self.handle(message)
        except RefusedError as refusal:
            await self._refuse(refusal, ref_in(text_data))
        except Exception:
            logger.exception("A socket message failed.")
            await self._refuse(unavailable(), ref_in(text_data))
        else:
            self._refusals = 0
            if message.ref is not None:
                await self.send_json({"type": "done", "ref": message.ref})

    async def _refuse(self, refusal: RefusedError, ref: Ref) -> None:
        error = {"type": "error", "code": refusal.code, "message": refusal.message}
        await self.send_json(error if ref is None else {**error, "ref": ref})
        self._refusals += 1
        if self._refusals >= REFUSALS_BEFORE_CLOSING:
            await self.close(Close.OVER_LIMIT)

    async def _emit(self, event: dict[str, Any]) -> None:
        if not self._closing:
            await self._send(event)
