"""Ending a process when asked to."""

import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn


def on_stop_signal(stop: Callable[[], object]) -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop())


def exit_now(status: int = 0) -> NoReturn:
    """Leave at once. Python's own exit would wait for threads that are searching or compiling.

    Nothing is lost: the database undoes what was not committed, and the sweep asks again for an
    unanswered turn.
    """
    with suppress(OSError, RuntimeError):
        sys.stdout.flush()
    os._exit(status)
