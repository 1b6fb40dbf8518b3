import sys
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand
from django.utils.module_loading import import_string

from config.serving.addresses import EVERY_INTERFACE, is_loopback, lan_address, url_of
from config.serving.first_run import prepare
from lobby.accounts.models import User


class Command(BaseCommand):
    help = "Run the site."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 serves your network")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        if not settings.INAROW_PUBLIC_URL:
            self._open_to(host, port)
        prepare()
        needs_admin = not User.objects.filter(is_superuser=True).exists()
        # By name: the application looks for the static files, which `prepare` has only now made.
        serve = import_string("config.serving.server.serve")
        serve(host, port, self._say, lambda: self._greet(host, port, needs_admin))

    def _open_to(self, host: str, port: int) -> None:
        if is_loopback(host):
            settings.ALLOWED_HOSTS.append(f"[{host}]" if ":" in host else host)
            return
        # On a network the machine has names and addresses that cannot all be known here.
        settings.ALLOWED_HOSTS = ["*"]
        if shared := lan_address() if host in EVERY_INTERFACE else host:
            settings.INAROW_LAN_URL = url_of(shared, port)

    def _greet(self, host: str, port: int, needs_admin: bool) -> None:
        local = url_of("127.0.0.1" if host in EVERY_INTERFACE else host, port)
        self._say(f"Inarow is running at {local}/ (Ctrl-C stops it)")
        if shared := settings.INAROW_PUBLIC_URL or settings.INAROW_LAN_URL:
            self._say(f"Others can join at {shared}/")
        if needs_admin:
            program = f"python {sys.argv[0]}" if sys.argv[0].endswith(".py") else sys.argv[0]
            self._say(f"To make an admin for the dashboard, run: {program} createsuperuser")

    def _say(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()
