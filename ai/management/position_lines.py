"""The base of commands that read one position a line, and answer each on a line of its own."""

import sys
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.rules import BadVariantError, Position, RulesError, Variant, parse_position


class LineError(Exception):
    """One line cannot be answered. The message says why, and the other lines go on."""


def variant_argument(text: str) -> Variant:
    try:
        return Variant.parse(text)
    except BadVariantError as error:
        raise ArgumentTypeError(str(error)) from None


class PositionCommand(BaseCommand):
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", nargs="?", default="-", metavar="FILE", help="default: standard input"
        )
        parser.add_argument(
            "--variant",
            type=variant_argument,
            default="connect4",
            help="such as 5x4k4g or tictactoe (default: connect4)",
        )

    def answer(self, position: Position, options: dict[str, Any]) -> str:
        """The line to print for an unfinished position. May raise `LineError`."""
        raise NotImplementedError

    def handle(self, *args: Any, **options: Any) -> None:
        failed = False
        for number, text in _numbered_lines(options["file"]):
            try:
                position = parse_position(options["variant"], text)
                if position.outcome is not None:
                    raise LineError("The game is already over.")
                self.stdout.write(self.answer(position, options))
                self.stdout.flush()
            except (LineError, RulesError) as error:
                self.stderr.write(f"Line {number}: {error}")
                failed = True
        if failed:
            raise SystemExit(1)


def _numbered_lines(file: str) -> Iterator[tuple[int, str]]:
    """Each line that is not blank, as soon as it arrives."""
    try:
        with nullcontext(sys.stdin.buffer) if file == "-" else Path(file).open("rb") as source:
            for number, line in enumerate(source, start=1):
                if text := line.decode("utf-8-sig", errors="replace").strip():
                    yield number, text
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
