"""Server CPU for a delivery to one of 1,000 spectators, beside the textbook `group_send` consumer.

    python -m benchmarks.load.spectators [embedded|scaled]

Also counts the messages that the spectators' own arrival causes.
"""

import asyncio
import sys
from contextlib import suppress
from typing import Any

from websockets.asyncio.client import ClientConnection

from benchmarks.load.bench import (
    PROFILES,
    cpu_seconds,
    enter,
    move_text,
    read_until,
    running_baseline,
    running_site,
)
from benchmarks.load.move_cost import GAME

MOVES = 30


async def unread_presence(socket: ClientConnection) -> int:
    count = 0
    with suppress(TimeoutError):
        while True:
            count += '"presence"' in str(await asyncio.wait_for(socket.recv(), 0.5))
    return count


async def measure(server: Any, room: dict[str, Any], spectators: int) -> tuple[float, float]:
    """Microseconds for a delivery, and the presence messages for each spectator who arrived."""
    players = [await enter(server.url, room["code"], each["cookie"]) for each in room["players"]]
    crowd = [await enter(server.url, room["code"]) for _ in range(spectators)]
    presence = sum(await asyncio.gather(*map(unread_presence, crowd)))

    before = cpu_seconds(server)
    for ply in range(MOVES):
        await players[ply % 2].send(move_text(ply + 1, GAME[ply]))
        for socket in players + crowd:
            await read_until(socket, "move")
    spent = cpu_seconds(server) - before
    await asyncio.gather(*(socket.close() for socket in players + crowd))
    return 1e6 * spent / MOVES / len(players + crowd), presence / spectators


def main(profile: str) -> None:
    with running_site(profile) as site, running_baseline("textbook", site) as textbook:
        small, large = site.call("seed_rooms", count=2)
        _, few = asyncio.run(measure(site.server, small, 250))
        ours, many = asyncio.run(measure(site.server, large, 1000))
        theirs, _ = asyncio.run(measure(textbook, large, 1000))
    print(f"{profile}: textbook {theirs:.0f} µs, Inarow {ours:.0f} µs ({ours / theirs:.2f}x)")
    print(f"  presence messages for each arrival: {few:.1f} of 250, {many:.1f} of 1,000")


if __name__ == "__main__":
    for name in sys.argv[1:] or PROFILES:
        main(name)
