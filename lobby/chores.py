"""What every `serve` process does for `lobby` besides answering its clients."""

from collections.abc import Coroutine
from typing import Any


def chores() -> list[Coroutine[Any, Any, object]]:
    return []
