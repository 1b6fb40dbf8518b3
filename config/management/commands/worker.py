from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from config.serving.preflight import warn_of_surroundings
from config.serving.stopping import exit_now
from config.serving.workers import start_workers
from config.storage.migrating import connect_to_postgres


class Command(BaseCommand):
    help = "Compute moves and analysis for a site that runs on PostgreSQL and Redis."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.INAROW_SCALED:
            raise CommandError(
                "A separate worker needs DATABASE_URL and REDIS_URL. "
                "Without them, `inarow serve` runs its own."
            )
        connect_to_postgres().close()
        warn_of_surroundings()
        # This thread only waits, so a signal never has to wait for the compiler.
        workers = start_workers()
        while workers.is_alive():
            workers.join(0.1)
        exit_now(1)
