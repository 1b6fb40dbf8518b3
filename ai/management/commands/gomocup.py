import sys
from functools import partial
from typing import Any

from django.core.management import BaseCommand

from ai.gomocup.brain import Brain


class Command(BaseCommand):
    help = (
        "Play five in a row by the Gomocup protocol, on standard input and output. "
        "Managers such as Piskvork run it as pbrain-inarow."
    )
    requires_system_checks = ()

    def handle(self, *args: Any, **options: Any) -> None:
        lines = (line.decode("utf-8-sig", "replace") for line in sys.stdin.buffer)
        Brain(lines, partial(print, flush=True)).run()
