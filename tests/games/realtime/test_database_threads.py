import asyncio
import threading

import pytest

from games.realtime.database import DatabaseThreads
from tests.support.waiting import PATIENCE


def run(scenario):
    return asyncio.run(asyncio.wait_for(scenario(DatabaseThreads("test", 1)), PATIENCE))


def test_each_caller_gets_their_own_answer_or_error():
    async def scenario(threads):
        asked = (threads(divmod, 6, divisor) for divisor in (4, 0, 3))
        return await asyncio.gather(*asked, return_exceptions=True)

    first, second, third = run(scenario)
    assert (first, type(second), third) == ((1, 2), ZeroDivisionError, (2, 0))


def test_an_answer_does_not_wait_for_the_job_behind_it():
    both_asked, lock = threading.Event(), threading.Event()

    async def scenario(threads):
        quick = asyncio.ensure_future(threads(both_asked.wait))
        stuck = asyncio.ensure_future(threads(lock.wait))
        await asyncio.sleep(0)
        both_asked.set()
        try:
            await quick
            return stuck.done()
        finally:
            lock.set()
            await stuck

    assert run(scenario) is False


def test_work_that_is_cancelled_before_it_starts_is_not_done():
    lock, done = threading.Event(), []

    async def scenario(threads):
        stuck = asyncio.ensure_future(threads(lock.wait))
        unwanted = asyncio.ensure_future(threads(done.append, "unwanted"))
        await asyncio.sleep(0)
        unwanted.cancel()
        lock.set()
        await stuck
        with pytest.raises(asyncio.CancelledError):
            await unwanted
        await threads(done.append, "wanted")

    run(scenario)
    assert done == ["wanted"]
