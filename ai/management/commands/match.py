from argparse import ArgumentParser, ArgumentTypeError
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from rich import box
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table

from ai.engines.catalog import engine_label
from ai.engines.choose import DEFAULT_SECONDS, choose_move
from ai.engines.match import Match
from ai.engines.phrases import counted
from ai.management.commands.solve import seconds
from ai.management.engine_options import ENGINE_NAMES, add_seed_argument, prepare_engines
from ai.management.position_lines import variant_argument
from games.rules import Position, Variant

DEFAULT_GAMES = 60


def game_count(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise ArgumentTypeError(f"the number of games must be 1 or more, not {text}")
    return int(text)


class Command(BaseCommand):
    help = "Play engines against each other, seats rotating. Ctrl-C shows the games so far."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "engines", nargs="+", metavar="ENGINE", help=f"one for each seat: {ENGINE_NAMES}"
        )
        parser.add_argument(
            "--variant",
            type=variant_argument,
            help="such as 5x4k4g or gomoku (default: connect4, or 5x5k3p3 for three engines)",
        )
        parser.add_argument(
            "--games",
            type=game_count,
            default=DEFAULT_GAMES,
            metavar="N",
            help="default: %(default)s",
        )
        parser.add_argument(
            "--seconds",
            type=seconds,
            default=DEFAULT_SECONDS,
            help="the most time for a move (default: %(default)s)",
        )
        add_seed_argument(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        names = options["engines"]
        variant = options["variant"] or Variant.parse("5x5k3p3" if len(names) == 3 else "connect4")
        if len(names) != variant.players:
            raise CommandError(f"{variant} needs {variant.players} engines, not {len(names)}.")
        seeds = None if options["seed"] is None else Random(options["seed"])

        def move(name: str, position: Position) -> str:
            seed = seeds.getrandbits(32) if seeds else None
            return choose_move(
                name, position, seed=seed, seconds=options["seconds"], hindsight=False
            ).move

        match = Match([partial(move, name) for name in names])
        with suppress(KeyboardInterrupt):
            prepare_engines(names, variant)
            _play(match, variant, options["games"])
        if match.games:
            console = Console(no_color=options["no_color"] or None)
            console.print(_results(match, names, variant))


def _play(match: Match, variant: Variant, games: int) -> None:
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        for _ in bar.track(range(games), description="Playing"):
            match.play_game(Position.start(variant))


def _results(match: Match, names: list[str], variant: Variant) -> Table:
    table = Table(
        "Engine",
        title=f"{variant.title}: {counted(match.games, 'game')}",
        caption=f"A draw scores 1/{variant.players}.",
        box=box.SIMPLE_HEAD,
    )
    for heading in ("Wins", "Draws", "Losses", "Score", "95% interval"):
        table.add_column(heading, justify="right")
    for name, tally in zip(names, match.tallies, strict=True):
        low, high = tally.interval
        counts = map(str, (tally.wins, tally.draws, tally.losses))
        table.add_row(engine_label(name), *counts, f"{tally.score:.1%}", f"{low:.1%} to {high:.1%}")
    return table
