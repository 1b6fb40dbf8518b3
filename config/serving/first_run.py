"""Bringing the data folder and the database up to date before serving."""

import os

from django.conf import settings
from django.core.management import call_command

from config.static_files import collect_static_files


def prepare() -> None:
    settings.INAROW_DATA_DIR.mkdir(parents=True, exist_ok=True, mode=0o700)
    _keep_secret_key()
    call_command("migrate", interactive=False, verbosity=0)
    collect_static_files()


def _keep_secret_key() -> None:
    path = settings.INAROW_SECRET_KEY_FILE
    if not (settings.INAROW_SCALED or os.environ.get("SECRET_KEY") or path.exists()):
        unfinished = path.with_suffix(".new")
        unfinished.touch(mode=0o600)
        unfinished.write_text(settings.SECRET_KEY)
        unfinished.replace(path)
