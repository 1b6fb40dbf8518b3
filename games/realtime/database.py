"""Running database work for the event loop."""

import asyncio
import logging
import threading
from collections.abc import Callable
from functools import partial
from queue import SimpleQueue
from typing import Any, NoReturn, ParamSpec, TypeVar

from django.conf import settings
from django.db import Error, connection

from games.errors import is_database_failure, unavailable
from games.handover import handover

logger = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

# A thread wakes the loop when it runs out of work. Until then, the loop looks in this often.
LONGEST_HOLD = 0.01

# The threads that have given up their connection since any thread last saw the database fail. An
# idle one would otherwise keep a dead connection through a restart, and refuse its next caller.
_reconnected: set[int] = set()


class DatabaseThreads:
    """A few threads, each of which keeps its connection.

    Channels' `database_sync_to_async` gives a whole process one thread, so one lock wait would
    stall every socket, and it takes and returns a connection for each call.
    """

    def __init__(self, name: str, count: int) -> None:
        self._to_start = [f"{name}_{number}" for number in range(count)]
        self._unstarted: SimpleQueue[tuple[Callable[[], Any], asyncio.Future[Any]]] = SimpleQueue()
        self._unanswered = 0
        self._collecting: asyncio.TimerHandle | None = None

    async def __call__(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Raises the `unavailable` refusal if the database cannot be reached."""
        if self._to_start:
            threading.Thread(target=self._work, name=self._to_start.pop(), daemon=True).start()
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._unstarted.put((partial(work, *args, **kwargs), answer))
        self._unanswered += 1
        if self._collecting is None:
            self._collect_later()
        return await answer

    def _work(self) -> NoReturn:
        # A `ThreadPoolExecutor` would add a second future, with its locks, to every call.
        handover.stay_quiet()
        while True:
            self._run(*self._unstarted.get())

    def _run(self, call: Callable[[], Any], answer: asyncio.Future[Any]) -> None:
        try:
            settle = partial(answer.set_result, None if answer.cancelled() else _guarded(call))
        except Exception as error:
            settle = partial(answer.set_exception, error)
        handover.call(answer.get_loop(), partial(self._answer, answer, settle))
        if self._unstarted.empty():
            handover.wake(answer.get_loop())

    def _answer(self, answer: asyncio.Future[Any], settle: Callable[[], None]) -> None:
        if not answer.cancelled():
            settle()
        self._unanswered -= 1
        if self._collecting is not None and not self._unanswered:
            self._collecting.cancel()
            self._collecting = None

    def _collect_later(self) -> None:
        def collect() -> None:
            self._collect_later()
            handover.collect()

        self._collecting = asyncio.get_running_loop().call_later(LONGEST_HOLD, collect)


def _guarded(call: Callable[[], T]) -> T:
    try:
        if (thread := threading.get_ident()) not in _reconnected:
            _reconnected.add(thread)
            connection.close()
        return call()
    except Error as error:
        if not is_database_failure(error):
            raise
        logger.warning("The database failed: %s", " ".join(str(error).split()))
        connection.close()
        _reconnected.clear()
        raise unavailable() from error


in_move_lane = DatabaseThreads("moves", settings.INAROW_THREADS["moves"])
"""For moves alone, which must not queue behind a wave of arrivals or rematches."""

in_database = DatabaseThreads("sockets", settings.INAROW_THREADS["sockets"])
"""For anything else that a client asked for, and is waiting on."""

in_background = DatabaseThreads("chores", settings.INAROW_THREADS["chores"])
"""For the server's own chores, which must neither wait behind clients nor delay them."""

in_slow_lane = DatabaseThreads("reports", settings.INAROW_THREADS["reports"])
"""For the operator's queries and for pruning, which may take seconds."""
