"""What the site is measured against: two Channels servers that referee and store nothing.

    python -m benchmarks.load.baselines relay|textbook PORT

Both run on stock Daphne, with the channel layer of the profile in the environment.
"""

import asyncio
import os
import sys
from collections import defaultdict
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer
from daphne.server import Server


class Relay(AsyncWebsocketConsumer):
    """The cheapest way to pass a message on: one subscription a process, and no thread hop."""

    channel_layer_alias = "none"
    rooms: dict[str, set["Relay"]] = defaultdict(set)
    listening: asyncio.Task[None] | None = None
    channel = ""

    async def dispatch(self, message: dict[str, Any]) -> None:
        await getattr(self, message["type"].replace(".", "_"))(message)

    async def connect(self) -> None:
        self.room = self.scope["path"].split("/")[-2]
        layer = get_channel_layer()
        if Relay.listening is None:
            Relay.channel = await layer.new_channel()
            Relay.listening = asyncio.create_task(self.listen())
        await layer.group_add(self.room, Relay.channel)
        self.rooms[self.room].add(self)
        await self.accept()
        await self.send('{"type":"snapshot"}')

    async def disconnect(self, code: int) -> None:
        self.rooms[self.room].discard(self)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        message = {"room": self.room, "text": text_data}
        await get_channel_layer().group_send_all([(self.room, message)])

    async def listen(self) -> None:
        while True:
            message = await get_channel_layer().receive(Relay.channel)
            for socket in self.rooms[message["room"]]:
                await socket.send(message["text"])


class Textbook(AsyncWebsocketConsumer):
    """The consumer of the Channels tutorial: every socket joins the group itself."""

    async def connect(self) -> None:
        self.room = self.scope["path"].split("/")[-2]
        await self.channel_layer.group_add(self.room, self.channel_name)
        await self.accept()
        await self.send('{"type":"snapshot"}')

    async def disconnect(self, code: int) -> None:
        await self.channel_layer.group_discard(self.room, self.channel_name)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        await self.channel_layer.group_send(self.room, {"type": "room.move", "text": text_data})

    async def room_move(self, event: dict[str, str]) -> None:
        await self.send(event["text"])


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    consumer = {"relay": Relay, "textbook": Textbook}[sys.argv[1]]
    Server(consumer.as_asgi(), [f"tcp:port={sys.argv[2]}:interface=127.0.0.1"]).run()
