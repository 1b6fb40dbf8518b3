"""Many games at a move every five seconds, each with three spectators.

    python -m benchmarks.load.crowd [embedded|scaled] [--games 100 1000] [--seconds 60]

The games end, and are rematched. The clients share the machine with the site.
"""

import argparse
import asyncio
import gc

from benchmarks.load.bench import (
    PROFILES,
    SERVERS,
    cpu_seconds,
    percentile,
    resident_bytes,
    running_site,
)
from tests.support.audit import audit_clients, audit_moves
from tests.support.bots import Crowd
from tests.support.sites import Site

THINK = 5
SPECTATORS = 3
SAMPLES = 15


async def run(site: Site, games: int, seconds: int) -> None:
    crowd = Crowd([server.url for server in site.servers], THINK)
    rooms = site.call("seed_rooms", count=games)
    empty = resident_bytes(*site.servers)
    await crowd.gather(rooms, SPECTATORS)
    await asyncio.sleep(5)
    each = (resident_bytes(*site.servers) - empty) / len(crowd.bots)
    print(f"{games} games, {len(crowd.bots)} sockets: {each / 1024:.0f} KB an idle socket")

    # The clients' own collections would count as the site's latency.
    gc.freeze()
    gc.disable()
    crowd.start()
    await asyncio.sleep(2 * THINK)
    crowd.latencies.clear()
    before, memory = cpu_seconds(*site.servers), []
    for _ in range(SAMPLES):
        await asyncio.sleep(seconds / SAMPLES)
        memory.append(resident_bytes(*site.servers) // 2**20)
    spent, latencies = cpu_seconds(*site.servers) - before, list(crowd.latencies)
    crowd.playing = False
    gc.enable()

    p50, p99 = (1000 * percentile(latencies, share) for share in (0.5, 0.99))
    print(f"  {len(latencies)} moves: p50 {p50:.1f} ms, p99 {p99:.1f} ms to the opponent")
    print(f"  {1000 * spent / len(latencies):.2f} ms of server CPU a move, all else included")
    print(f"  resident MB through the run: {memory}")
    await asyncio.sleep(2)
    stored = await asyncio.to_thread(site.call, "stored_games")
    problems = audit_moves(crowd, stored) + audit_clients(crowd, stored)
    print(f"  lost or wrong: {problems or 'nothing'}; troubles: {dict(crowd.troubles) or 'none'}")
    await crowd.disperse()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("profile", choices=PROFILES)
    parser.add_argument("--games", type=int, nargs="+", default=[100, 1000])
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--servers", type=int, default=1, help="on the scaled profile")
    parser.add_argument("--asgi", choices=SERVERS, default="daphne")
    options = parser.parse_args()
    for games in options.games:
        with running_site(options.profile, options.servers, options.asgi) as site:
            asyncio.run(run(site, games, options.seconds))


if __name__ == "__main__":
    main()
