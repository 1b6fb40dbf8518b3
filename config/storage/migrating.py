"""Bringing the database up to date: one process at a time, and on SQLite after a backup."""

import logging
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any, cast

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.migrations.executor import MigrationExecutor

from config.storage.backups import back_up_before
from config.storage.folder import (
    data_folder,
    folder_lock,
    keep_secret_key,
    refuse_emptied_database,
    require_room_for_a_site,
)

logger = logging.getLogger(__name__)

_ADVISORY_LOCK = int.from_bytes(b"inarow")
_NEED_TABLES = (
    "changepassword",
    "clearsessions",
    "createsuperuser",
    "dbshell",
    "dumpdata",
    "flush",
    "inspectdb",
    "loaddata",
    "prune",
    "shell",
)


def database_for(command: str) -> AbstractContextManager[object]:
    """What a command must run within, to work before the first `serve` as well as after."""
    if command == "migrate":
        return migrating()
    if command in _NEED_TABLES:
        migrate_if_needed()
    elif command in ("showmigrations", "sqlmigrate") and not settings.INAROW_SCALED:
        refuse_emptied_database()
        data_folder()
    return nullcontext()


def migrate_if_needed() -> None:
    with migrating() as needed:
        if needed:
            logger.info("Setting up the database.")
            call_command("migrate", interactive=False, verbosity=0)


@contextmanager
def migrating() -> Iterator[bool]:
    """Hold the right to migrate. Gives whether there is anything to apply."""
    with _postgres_lock() if settings.INAROW_SCALED else folder_lock("migrate"):
        if not settings.INAROW_SCALED:
            refuse_emptied_database()
            require_room_for_a_site()
        executor = MigrationExecutor(connection)
        needed = bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))
        if not settings.INAROW_SCALED:
            keep_secret_key()
            refuse_newer_release(DEFAULT_DB_ALIAS)
            if needed and executor.loader.applied_migrations:
                logger.info("Saved a backup before upgrading: %s", back_up_before("upgrade"))
        yield needed


def refuse_newer_release(alias: str) -> None:
    """Not for PostgreSQL, where older servers go on running during an upgrade."""
    loader = MigrationExecutor(connections[alias]).loader
    if unknown := set(loader.applied_migrations) - set(loader.disk_migrations):
        raise CommandError(
            f"This data comes from a newer release of Inarow (it has {'.'.join(min(unknown))}). "
            "Upgrade, or restore a backup that this release made."
        )


def connect_to_postgres() -> Any:
    """A connection outside the pool, which would hide the cause of a failure."""
    # Not imported directly, so that a site on SQLite runs where psycopg cannot load.
    psycopg, parameters = cast(Any, connection).Database, connection.get_connection_params()
    try:
        return psycopg.connect(**parameters, autocommit=True)
    except psycopg.Error as error:
        cause = str(error).splitlines()[0].removeprefix("connection failed: ")
        raise CommandError(f"Cannot reach the database that DATABASE_URL names: {cause}") from None


@contextmanager
def _postgres_lock() -> Iterator[None]:
    with connect_to_postgres() as holder:
        holder.execute("SET lock_timeout = 0")
        holder.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
        yield
