"""Opening a puzzle with a million stored attempts, beside the same site with none.

    python -m benchmarks.puzzles embedded

The visitor who is timed has 20,000 of the attempts, and has seen nine puzzles in ten.
"""

import argparse
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from tests.support.clients import Client
from tests.support.sites import Site

FILL = """
from itertools import islice
from random import Random
from django.db import connection, transaction
rng, keys = Random(0), list(StoredPuzzle.objects.values_list("pk", flat=True))
own, seen = Player.objects.get().pk, rng.sample(keys, len(keys) * 9 // 10)
others = Player.objects.bulk_create([Player(name="Guest") for _ in range(5000)])
rows = (
    Attempt(
        player_id=own if n < 20_000 else rng.choice(others).pk,
        puzzle_id=rng.choice(seen),
        mode="rated",
        status="solved",
    )
    for n in range({attempts})
)
with transaction.atomic():
    while batch := list(islice(rows, 5000)):
        Attempt.objects.bulk_create(batch)
"""
MODES = {
    "trainer": {},
    "a theme": {"theme": "forcing"},
    "daily": {"mode": "daily"},
    "rush": {"mode": "rush", "start": True},
    "mistakes": {"mode": "mistakes"},
}


def timings(client: Client, wanted: dict[str, object]) -> str:
    took = []
    for _ in range(20):
        started = perf_counter()
        attempt = client.post("/api/puzzles/", wanted).raise_for_status().json()["attempt"]
        took.append((perf_counter() - started) * 1000)
        if attempt and attempt["status"] == "open":
            client.post(f"/api/puzzles/attempts/{attempt['id']}/solution/").raise_for_status()
    return f"{median(took):.0f} ms, {max(took):.0f} ms"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("profile", choices=("embedded", "scaled"))
    parser.add_argument("--attempts", type=int, default=1_000_000)
    options = parser.parse_args()
    scaled = options.profile == "scaled"
    with (
        TemporaryDirectory() as folder,
        Site(folder, scaled=scaled, servers=1, INAROW_LIMIT_FACTOR=10) as site,
        site.client() as client,
    ):
        site.wait_for_engines()
        started = perf_counter()
        client.post("/api/puzzles/", {}).raise_for_status()
        print(f"The site's first puzzle, which stores the rest: {perf_counter() - started:.2f} s")
        empty = {name: timings(client, wanted) for name, wanted in MODES.items()}
        site.python(f"exec({FILL.format(attempts=options.attempts)!r}, dict(locals()))")
        print(f"| Mode | None stored: median, worst | {options.attempts:,} stored |")
        for name, wanted in MODES.items():
            print(f"| {name} | {empty[name]} | {timings(client, wanted)} |")


if __name__ == "__main__":
    main()
