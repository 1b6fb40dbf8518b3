"""Thirty people play Impossible on one embedded server, beside games between people.

    python -m benchmarks.load.computer

In the first run the thirty all move at the same instant, turn after turn, which is the worst case.
In the second each takes one to three seconds over a move. Last, one person plays beside
exhibitions, and the run shows how deep their opponent still looks.
"""

import asyncio
import json
import random
import re
import time
from typing import Any

from benchmarks.load.bench import enter, move_text, percentile, read_until, running_site
from tests.support.bots import Crowd
from tests.support.sites import Site

PEOPLE = 30
TURNS = 12


async def play(site: Site, room: dict[str, Any], together: asyncio.Barrier | None) -> list[float]:
    """The seconds from each of a person's moves to the computer's reply."""
    cookie, chance, waits = room["players"][0]["cookie"], random.Random(room["code"]), []
    socket = await enter(site.url, room["code"], cookie)
    await socket.send('{"type":"sync"}')
    turn = json.loads(await read_until(socket, "snapshot"))["game"]["turn"]
    for _ in range(TURNS):
        await (together.wait() if together else asyncio.sleep(chance.uniform(1, 3)))
        if turn:
            asked = time.monotonic()
            await socket.send(move_text(turn["id"], chance.choice(turn["legal"])))
            if turn := json.loads(await read_until(socket, "move"))["turn"]:
                turn = json.loads(await read_until(socket, "move"))["turn"]
                waits.append(time.monotonic() - asked)
    await socket.close()
    return waits


async def run(site: Site, variant: str, people: int, at_once: bool) -> None:
    others = Crowd([site.url], think=0.5)
    await others.gather(site.call("seed_rooms", count=10))
    rooms = site.call("seed_rooms", count=people, variant=variant, engine="impossible")
    others.start()
    together = asyncio.Barrier(people) if at_once else None
    played = await asyncio.gather(*(play(site, room, together) for room in rooms))
    await others.disperse()
    waits = [wait for each in played for wait in each]
    print(
        f"{variant}, {people} {'at one instant' if at_once else 'at their own pace'}: "
        f"{len(waits)} replies, p50 {percentile(waits, 0.5):.2f} s, "
        f"p95 {percentile(waits, 0.95):.2f} s; "
        f"between people p99 {1000 * percentile(others.latencies, 0.99):.0f} ms"
    )


async def beside_exhibitions(site: Site, count: int) -> None:
    with site.client() as host:
        codes = [host.create_room("gomoku", ["impossible"] * 2, moves="h8i9") for _ in range(count)]
        watchers = [await enter(site.url, code) for code in codes]
        await asyncio.sleep(3)
        depths = []
        for reply in ("a1", "o1", "a15", "o15", "a8", "o8", "h1", "h15"):
            room = host.enter(host.create_room("gomoku", ["me", "impossible"], moves="h8i9"))
            room.move(reply)
            depths += re.findall(r"Looked (\d+) moves", room.until_ply(4)["game"]["notes"][3])
            await asyncio.sleep(1)
        played = sum(len(host.snapshot(code)["game"]["moves"]) - 2 for code in codes)
    await asyncio.gather(*(watcher.close() for watcher in watchers))
    print(f"beside {count} exhibitions, which made {played} moves, it looked", *depths, "ahead")


if __name__ == "__main__":
    with running_site("embedded") as embedded:
        for name in ("connect4", "gomoku"):
            for count, simultaneous in ((1, False), (PEOPLE, True), (PEOPLE, False)):
                asyncio.run(run(embedded, name, count, simultaneous))
        for count in (0, 48):
            asyncio.run(beside_exhibitions(embedded, count))
