"""Many games and two tournaments through fault after fault, and how soon play resumes.

python -m benchmarks.load.faults scaled --faults 160
"""

import argparse
import asyncio
import sys
from collections import defaultdict
from statistics import median

from benchmarks.load.bench import PROFILES, running_site
from tests.support.faults import CLOCK, EMBEDDED_FAULTS, SCALED_FAULTS, play_through

PEOPLE_GAMES = 20
ENGINE_GAMES = 6
# One time in sixteen, a part stays away for longer than any clock holds.
LONG_EVERY = 16


def run(profile: str, count: int) -> bool:
    kinds = SCALED_FAULTS if profile == "scaled" else EMBEDDED_FAULTS
    faults = [
        (kinds[n % len(kinds)], CLOCK + 5 if n // len(kinds) % LONG_EVERY == 1 else 1)
        for n in range(count)
    ]
    with running_site(profile, servers=2) as site:
        report = asyncio.run(play_through(site, faults, PEOPLE_GAMES, ENGINE_GAMES))
    print(f"{profile}: {report.moves} moves in {report.games} games, {report.rated_games} rated")
    print(f"  {report.tournament_games} of them in an arena and a Swiss")
    resumed = defaultdict(list)
    for name, seconds in report.resumed_after:
        resumed[name].append(seconds)
    for name, times in resumed.items():
        print(f"| {name} | {len(times)} | {median(times):.1f} s | {max(times):.1f} s |")
    print(*(report.problems or ["Nothing was lost."]), sep="\n")
    return not report.problems


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("profile", choices=PROFILES)
    parser.add_argument("--faults", type=int, default=10)
    options = parser.parse_args()
    sys.exit(not run(options.profile, options.faults))
