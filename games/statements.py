"""Running the few statements of plain SQL that are behind every move."""

from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.utils import CursorWrapper


def on_postgresql() -> bool:
    return connections[DEFAULT_DB_ALIAS].vendor == "postgresql"


def prepared_cursor() -> CursorWrapper:
    """A cursor whose statements PostgreSQL parses and plans once, as SQLite's already are.

    Django's own pastes the values into the text, so that no two statements are alike.
    """
    connection: Any = connections[DEFAULT_DB_ALIAS]
    cursor: CursorWrapper = connection.cursor()
    if connection.vendor == "postgresql":
        cursor.cursor = connection.Database.Cursor(connection.connection)
    return cursor
