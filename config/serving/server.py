"""One `serve` process: Daphne, the chores and, when embedded, the workers."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NoReturn

from django.conf import settings
from django.db import connection

import games.realtime.chores
import lobby.chores
from config.asgi import application
from config.serving.daphne import SiteServer, loop
from config.serving.greeting import say
from config.serving.stopping import exit_now, on_stop_signal
from config.serving.workers import start_workers
from config.storage.pruning import prune
from games.errors import RefusedError
from games.realtime.attendance import attendance
from games.realtime.broadcast import SITE_TOPIC, Close, Envelope, outbox
from games.realtime.database import in_background, in_slow_lane
from games.realtime.hub import hub
from games.realtime.periodic import every
from games.services.presence import forget_servers
from lobby.dashboard.integrity import integrity

logger = logging.getLogger(__name__)

FIRST_PRUNE_AFTER = 60
PRUNE_EVERY = 60 * 60
# Seconds for requests to finish, and then again for the database. Docker allows ten in all.
GRACE = 3
_MOMENT = 0.1


class Site(SiteServer):
    def __init__(self, host: str, port: int, greet: Callable[[], None]) -> None:
        super().__init__(application, host, port, self._start)
        self.signal_handlers = False
        self._greet = greet
        self._ports: list[Any] = []
        self._chores: list[asyncio.Task[object]] = []

    def listen_success(self, port: Any) -> None:
        super().listen_success(port)
        self._ports.append(port)

    def _start(self) -> None:
        outbox.run_on(loop)
        chores = [*games.realtime.chores.chores(), *lobby.chores.chores(), _keep_pruning()]
        if not settings.INAROW_SCALED:
            chores.append(integrity.keep_checking())
        self._chores = [loop.create_task(chore) for chore in chores]
        on_stop_signal(lambda: asyncio.run_coroutine_threadsafe(self._shut_down(), loop))
        self._greet()
        if not settings.INAROW_SCALED:
            start_workers()

    async def _shut_down(self) -> NoReturn:
        # Whoever asks a second time does not want to wait.
        on_stop_signal(exit_now)
        try:
            for port in self._ports:
                port.stopListening()
            for chore in self._chores:
                chore.cancel()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._see_clients_out(), GRACE)
            with suppress(TimeoutError, RefusedError):
                await asyncio.wait_for(in_background(_sign_off), GRACE)
            # For the outbox to tell the other servers who has gone.
            await asyncio.sleep(_MOMENT)
            say("Inarow has stopped.")
        except Exception:
            logger.exception("The server did not stop cleanly.")
        finally:
            exit_now()

    async def _see_clients_out(self) -> None:
        while True:
            # Again each time, for the sockets that were still opening.
            await hub.deliver(Envelope(topic=SITE_TOPIC, close=Close.TRY_AGAIN.value))
            await asyncio.sleep(_MOMENT)
            running = (each.get("application_instance") for each in self.connections.values())
            if all(task is None or task.done() for task in running):
                return


def serve(host: str, port: int, greet: Callable[[], None]) -> NoReturn:
    """Run until told to stop. `greet` is called once the port is open."""
    connection.close()  # The loop's thread has no place in the pool.
    Site(host, port, greet).run()
    # Daphne returns only if it could not listen, and has logged why.
    exit_now(1)


async def _keep_pruning() -> NoReturn:
    await asyncio.sleep(FIRST_PRUNE_AFTER)
    await every(PRUNE_EVERY, lambda: in_slow_lane(prune))


def _sign_off() -> None:
    forget_servers([attendance.server_id])
    if connection.vendor == "sqlite":
        # So that a stopped site's database is whole in its one file.
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
