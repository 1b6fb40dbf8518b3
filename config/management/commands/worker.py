from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from config.serving.workers import run_workers


class Command(BaseCommand):
    help = "Compute moves and analysis for a site that runs on PostgreSQL and Redis."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.INAROW_SCALED:
            raise CommandError(
                "A separate worker needs DATABASE_URL and REDIS_URL. "
                "Without them, `inarow serve` runs its own."
            )
        with suppress(KeyboardInterrupt):
            run_workers(self._say)

    def _say(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()
