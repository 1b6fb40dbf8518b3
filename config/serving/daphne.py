"""Daphne, with the limits that it lacks."""

import asyncio
from collections.abc import Callable
from typing import Any

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server, twisted_loop

from games import limits

loop: asyncio.AbstractEventLoop = twisted_loop


class SiteServer(Server):  # type: ignore[misc]
    def __init__(self, application: Any, host: str, port: int, ready: Callable[[], None]) -> None:
        (endpoint,) = build_endpoint_description_strings(host=host, port=port)
        # Larger messages than the stated limit get an error; much larger ones, the door.
        largest = 16 * limits.MESSAGE_LENGTH
        super().__init__(
            application,
            # The default backlog of 50 would turn away players reconnecting after a restart.
            endpoints=[f"{endpoint}:backlog=2048"],
            ready_callable=ready,
            ping_interval=10,
            ping_timeout=15,
            websocket_handshake_timeout=20,
            websocket_max_message_size=largest,
            websocket_max_frame_size=largest,
            server_name="inarow",
        )
