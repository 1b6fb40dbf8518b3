"""Running the few statements of plain SQL that are behind every move."""

from collections.abc import Sequence
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections


def on_postgresql() -> bool:
    return connections[DEFAULT_DB_ALIAS].vendor == "postgresql"


def execute(sql: str, values: Sequence[Any]) -> list[tuple[Any, ...]]:
    """Run a statement on the driver's own cursor, in Django's connection and transaction.

    Django's cursors rewrite the text each time, so that PostgreSQL could never reuse its plan.
    """
    connection: Any = connections[DEFAULT_DB_ALIAS]
    if connection.connection is None:
        connection.ensure_connection()
    if connection.queries_logged:
        connection.queries_log.append({"sql": sql, "time": "0"})
    with connection.wrap_database_errors:
        if connection.vendor == "sqlite":
            return list(connection.connection.execute(sql.replace("%s", "?"), values))
        with connection.Database.Cursor(connection.connection) as cursor:
            cursor.execute(sql, values)
            return list(cursor.fetchall() if cursor.rownumber is not None else ())
