"""Check `inarow solve` against files of 7x6 positions with known scores.

A line is `MOVES SCORE`, or `MOVES` and seven scores, one for each column.
"""

import argparse
import resource
import subprocess
import sys
from pathlib import Path

MANAGE = Path(__file__).parents[1] / "manage.py"


def check(file: Path, switches: list[str]) -> bool:
    expected = [line.split() for line in file.read_text().splitlines()]
    every_column = ["--all"] if len(expected[0]) > 2 else []
    started = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    run = subprocess.run(
        [sys.executable, MANAGE, "solve", *every_column, *switches],
        input="".join(f"{fields[0]}\n" for fields in expected),
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    seconds = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - started
    answers = map(str.split, run.stdout.splitlines())
    right = sum(answer == known for answer, known in zip(answers, expected, strict=True))
    print(f"| {file.name} | {right} of {len(expected)} | {seconds:.1f} |", flush=True)
    return right == len(expected)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--no-book", action="store_true")
    arguments = parser.parse_args()
    print("| File | Right | CPU seconds, with start-up |")
    results = [check(file, ["--no-book"] if arguments.no_book else []) for file in arguments.files]
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
