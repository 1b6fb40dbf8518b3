import asyncio
from collections.abc import Callable
from typing import TypeVar

from django.db import connection

T = TypeVar("T")


async def aside(work: Callable[[], T]) -> T:
    """Run the operator's slower queries, on none of the threads that moves and clocks rely on."""

    def run() -> T:
        try:
            return work()
        finally:
            connection.close()

    return await asyncio.to_thread(run)
