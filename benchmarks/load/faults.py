"""Many games through every fault, each short and long, with the time that play takes to resume.

python -m benchmarks.load.faults [embedded|scaled]
"""

import asyncio
import sys

from benchmarks.load.bench import PROFILES, running_site
from tests.support.faults import CLOCK, EMBEDDED_FAULTS, SCALED_FAULTS, play_through

PEOPLE_GAMES = 20
ENGINE_GAMES = 6


def main(profile: str) -> bool:
    kinds = SCALED_FAULTS if profile == "scaled" else EMBEDDED_FAULTS
    faults = [(fault, seconds) for seconds in (1, CLOCK + 5) for fault in kinds]
    with running_site(profile, servers=2) as site:
        report = asyncio.run(play_through(site, faults, PEOPLE_GAMES, ENGINE_GAMES))
    print(f"{profile}: {report.moves} moves in {report.games} games, {report.rated_games} rated")
    print(f"  {report.tournament_games} of them in an arena and a Swiss")
    for (_, seconds), (name, resumed) in zip(faults, report.resumed_after, strict=True):
        print(f"  {name} for {seconds} s: every room was playing {resumed:.1f} s after its return")
    print(*(report.problems or ["Nothing was lost."]), sep="\n")
    return not report.problems


if __name__ == "__main__":
    outcomes = [main(name) for name in sys.argv[1:] or PROFILES]
    sys.exit(not all(outcomes))
