"""Server CPU for a delivery to one of 1,000 spectators, beside the textbook `group_send` consumer.

    python -m benchmarks.load.spectators [embedded|scaled]

Also counts the messages that the spectators' own arrival causes.
"""

import asyncio
import sys
from collections import defaultdict
from contextlib import suppress
from statistics import mean
from typing import Any

from websockets.asyncio.client import ClientConnection

from benchmarks.load.bench import (
    PROFILES,
    cpu_seconds,
    enter,
    move_text,
    read_until,
    running_baseline,
    running_sites,
)
from benchmarks.load.move_cost import GAME

MOVES = 30
ROUNDS = 3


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
    with running_sites(profile) as sites, running_baseline("textbook", sites["daphne"]) as textbook:
        rounds = defaultdict(list)
        for _ in range(ROUNDS):
            for name, site in sites.items():
                (room,) = site.call("seed_rooms", count=1)
                rounds[name].append(asyncio.run(measure(site.server, room, 1000)))
        theirs, _ = asyncio.run(measure(textbook, room, 1000))
        (room,) = sites["daphne"].call("seed_rooms", count=1)
        _, few = asyncio.run(measure(sites["daphne"].server, room, 250))
    costs = {name: [*map(mean, zip(*each, strict=True))] for name, each in rounds.items()}
    daphne, many = costs["daphne"]
    print(f"{profile}: textbook {theirs:.0f} µs")
    for name, (cost, _) in costs.items():
        print(f"  {name}: {cost:.1f} µs ({cost / theirs:.2f}x that, {cost / daphne:.2f}x Daphne)")
    print(f"  presence messages for each arrival: {few:.1f} of 250, {many:.1f} of 1,000")


if __name__ == "__main__":
    for name in sys.argv[1:] or PROFILES:
        main(name)
