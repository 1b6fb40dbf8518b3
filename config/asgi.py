"""The ASGI application. `inarow serve` runs it, together with the chores that it relies on."""

from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import ProtocolTypeRouter, URLRouter
from django.urls import re_path

import ai.urls
import games.urls
import lobby.dashboard.urls
import lobby.urls
from config.proxy import behind_proxy
from config.serving.requests import QueuedRequests


class NoSuchSocket(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()


_socket_patterns: list[Any] = [
    *games.urls.socket_patterns,
    *ai.urls.socket_patterns,
    *lobby.urls.socket_patterns,
    *lobby.dashboard.urls.socket_patterns,
    re_path("", NoSuchSocket.as_asgi()),  # type: ignore[arg-type]
]

application = behind_proxy(
    ProtocolTypeRouter({"http": QueuedRequests(), "websocket": URLRouter(_socket_patterns)})
)
