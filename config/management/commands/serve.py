from argparse import ArgumentParser
from contextlib import nullcontext
from functools import partial
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand
from django.utils.module_loading import import_string

from config.serving import preflight
from config.serving.addresses import EVERY_INTERFACE, is_loopback, lan_address, url_of
from config.serving.greeting import greeting, say
from config.static_files import collect_static_files
from config.storage.folder import sole_use
from config.storage.migrating import migrate_if_needed


class Command(BaseCommand):
    help = "Run the site."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 serves your network")
        parser.add_argument("--port", type=int, default=8000, help="default: 8000")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        advice = "Stop it, or give this one a folder of its own with INAROW_DATA_DIR."
        with nullcontext() if settings.INAROW_SCALED else sole_use(advice):
            preflight.check_port(host, port)
            preflight.warn_of_surroundings()
            preflight.raise_open_files_limit()
            if not settings.INAROW_PUBLIC_URL:
                _open_to(host, port)
            migrate_if_needed()
            collect_static_files()
            # By name: the application looks for the static files, which only now exist.
            serve = import_string("config.serving.server.serve")
            serve(host, port, partial(say, greeting(host, port)))


def _open_to(host: str, port: int) -> None:
    if is_loopback(host):
        settings.ALLOWED_HOSTS.append(f"[{host}]" if ":" in host else host)
        return
    # On a network the machine has names and addresses that cannot all be known here.
    settings.ALLOWED_HOSTS = ["*"]
    if shared := lan_address() if host in EVERY_INTERFACE else host:
        settings.INAROW_LAN_URL = url_of(shared, port)
