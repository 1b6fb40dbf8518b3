"""One `serve` process: Daphne, the chores and, when embedded, the workers."""

import threading
from collections.abc import Callable

from django.conf import settings

import games.realtime.chores
import lobby.chores
from config.asgi import application
from config.serving.daphne import SiteServer, loop
from config.serving.workers import run_workers
from games.realtime.attendance import attendance
from games.realtime.broadcast import outbox
from games.services.presence import forget_servers


def serve(host: str, port: int, say: Callable[[str], None], greet: Callable[[], None]) -> None:
    """Run until interrupted. `greet` is called once the port is open."""
    tasks = []

    def ready() -> None:
        outbox.run_on(loop)
        chores = games.realtime.chores.chores() + lobby.chores.chores()
        tasks.extend(loop.create_task(chore) for chore in chores)
        greet()
        if not settings.INAROW_SCALED:
            threading.Thread(target=run_workers, args=[say], name="workers", daemon=True).start()

    SiteServer(application, host, port, ready).run()
    forget_servers([attendance.server_id])
