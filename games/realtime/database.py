"""Running database work for the event loop."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from django.conf import settings
from django.db import InterfaceError, OperationalError, connection

from games.errors import unavailable

logger = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")


class DatabaseThreads:
    """A few threads, each of which keeps its connection.

    Channels' `database_sync_to_async` gives a whole process one thread, so one lock wait would
    stall every socket, and it takes and returns a connection for each call.
    """

    def __init__(self, name: str, count: int) -> None:
        self._executor = ThreadPoolExecutor(count, thread_name_prefix=name)

    async def __call__(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Raises the `unavailable` refusal if the database cannot be reached."""
        call = partial(work, *args, **kwargs)
        return await asyncio.get_running_loop().run_in_executor(self._executor, _guarded, call)


def _guarded(call: Callable[[], T]) -> T:
    try:
        return call()
    except (OperationalError, InterfaceError) as error:
        logger.warning("The database failed: %s", " ".join(str(error).split()))
        connection.close()
        raise unavailable() from error


in_database = DatabaseThreads("database", settings.INAROW_DATABASE_THREADS)
"""For what a client asked for, and is waiting on."""

in_background = DatabaseThreads("background", 2)
"""For the server's own chores, which must neither wait behind clients nor delay them."""
