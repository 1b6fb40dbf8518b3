"""Daphne, set up for thousands of long-lived sockets."""

import asyncio
import gc
import logging
import sys
from collections.abc import Callable
from typing import Any

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server, reactor, twisted_loop

from config.serving.connections import BoundedRequest, BoundedSocket
from games import limits

logger = logging.getLogger(__name__)

loop: asyncio.AbstractEventLoop = twisted_loop

TIMEOUT_ROUND = 0.1
ROUNDS_TO_CHECK_ALL = 50
# On Windows, Twisted's loop uses `select`, and fails for good once it has 512 sockets.
MOST_CONNECTIONS = 480 if sys.platform == "win32" else None


class SiteServer(Server):  # type: ignore[misc]
    def __init__(self, application: Any, host: str, port: int, ready: Callable[[], None]) -> None:
        (endpoint,) = build_endpoint_description_strings(host=host, port=port)
        # Larger messages than the stated limit get an error; much larger ones, the door.
        largest = 16 * limits.MESSAGE_LENGTH
        super().__init__(
            application,
            # The default backlog of 50 would turn away players reconnecting after a restart.
            endpoints=[f"{endpoint}:backlog=2048"],
            ready_callable=self._adjust,
            ping_interval=20,
            ping_timeout=15,
            websocket_handshake_timeout=20,
            websocket_max_message_size=largest,
            websocket_max_frame_size=largest,
            server_name="inarow",
        )
        self._ready = ready
        self._unchecked: list[Any] = []

    def _adjust(self) -> None:
        """Daphne makes its factories in `run`, with no way to pass it others."""
        build_channel = self.http_factory.buildProtocol

        def build_bounded_channel(address: Any) -> Any:
            if MOST_CONNECTIONS and len(reactor.getReaders()) > MOST_CONNECTIONS:
                logger.warning("Refused a connection: this system allows %d.", MOST_CONNECTIONS)
                return None
            channel = build_channel(address)
            channel.requestFactory = BoundedRequest
            return channel

        self.http_factory.buildProtocol = build_bounded_channel
        self.ws_factory.protocol = BoundedSocket
        # A full collection stops every game, so make them rarer, and spare them Django's objects.
        gc.freeze()
        gc.set_threshold(20_000)
        self._ready()

    def timeout_checker(self) -> None:
        """Daphne pings every socket that is due in one go, which holds up moves. Take turns."""
        self._unchecked = self._unchecked or list(self.connections)
        for _ in range(min(len(self._unchecked), len(self.connections) // ROUNDS_TO_CHECK_ALL + 1)):
            if (protocol := self._unchecked.pop()) in self.connections:
                protocol.check_timeouts()
        loop.call_later(TIMEOUT_ROUND, self.timeout_checker)
