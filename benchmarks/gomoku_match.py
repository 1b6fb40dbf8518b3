"""Our engine against any Gomocup program, at equal time, each opening from both sides.

    python -m benchmarks.gomoku_match PROGRAM OPENINGS --variant renju --games 200 --jobs 2

OPENINGS has the moves of one opening on each line. Both sides run as programs and are told the
same time. Only one thinks at once, so a job needs one core. A side that gives an illegal move or
none loses the game, and that is counted apart.
"""

import argparse
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from itertools import product
from pathlib import Path

from ai.engines.choose import DEFAULT_SECONDS
from ai.engines.match import Tally
from ai.gomocup.program import Program
from ai.gomocup.wire import ProtocolError
from games.rules import GOMOKU, Position, Variant, format_moves, parse_position

OURS = (sys.executable, "-c", "from config.cli import pbrain; pbrain()")
GRACE = 5.0
# Some programs drop a command that comes just after their answer.
PAUSE = 0.005


@dataclass
class Side:
    command: tuple[str, ...]
    seconds: list[float] = field(default_factory=list)
    forfeits: int = 0


def play_openings(sides: list[Side], seconds: float, openings: list[Position]) -> list[float]:
    """Our points from each game."""
    points = []
    with Program(sides[0].command, seconds, GRACE) as ours:
        for opening, our_seat in product(openings, range(2)):
            with Program(sides[1].command, seconds, GRACE) as theirs:
                points.append(play_game(sides, (ours, theirs), opening, our_seat))
    return points


def play_game(
    sides: list[Side], programs: tuple[Program, Program], position: Position, our_seat: int
) -> float:
    for program in programs:
        program.start(position.variant)
    while position.outcome is None:
        time.sleep(PAUSE)
        mover, started = position.seat != our_seat, time.perf_counter()
        try:
            position = position.play(programs[mover].move(position))
        except ProtocolError as error:
            print(f"{sides[mover].command[0]} forfeits: {error}", file=sys.stderr)
            sides[mover].forfeits += 1
            return float(mover)
        sides[mover].seconds.append(time.perf_counter() - started)
    winner = position.outcome.winner
    points = 0.5 if winner is None else float(winner == our_seat)
    print(points, our_seat, format_moves(position.variant, position.moves), file=sys.stderr)
    return points


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("openings", type=Path)
    parser.add_argument("--variant", type=Variant.parse, default=GOMOKU)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=DEFAULT_SECONDS)
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()
    lines = options.openings.read_text("utf-8-sig").split()
    openings = [parse_position(options.variant, line) for line in lines]
    openings = [openings[pair % len(openings)] for pair in range(options.games // 2)]
    sides = [Side(OURS), Side((str(options.program.resolve()),))]
    with ThreadPoolExecutor(options.jobs) as jobs:
        shares = [openings[job :: options.jobs] for job in range(options.jobs)]
        played = jobs.map(partial(play_openings, sides, options.seconds), shares)
        points = [game for share in played for game in share]
    tally = Tally(2, *map(points.count, (1, 0.5, 0)))
    low, high = tally.interval
    print(
        f"{options.variant}: +{tally.wins} ={tally.draws} -{tally.losses}, "
        f"{tally.score:.1%} ({low:.0%} to {high:.0%})"
    )
    for name, side in zip(("Inarow", options.program.name), sides, strict=True):
        print(
            f"  {name}: {statistics.mean(side.seconds) * 1000:.0f} ms a move, "
            f"at most {max(side.seconds) * 1000:.0f}; {side.forfeits} forfeits"
        )


if __name__ == "__main__":
    main()
