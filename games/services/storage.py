"""Locking and saving a table. Every change to a room begins with `open_table`.

The two writes of a move are plain SQL for the same reason as the reads in `selectors.tables`.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction

from games.selectors.tables import ROOM, lock_table
from games.statements import on_postgresql, prepared_cursor
from games.table import Table

_LIVE = ROOM.names[ROOM.names.index("version") :]
_UPDATE_ROOM = f"UPDATE games_room SET {', '.join(f'{c} = %s' for c in _LIVE)} WHERE id = %s"
_INSERT_MOVE = """
    INSERT INTO games_move (game_id, ply, move, clocks, took_ms, note)
    VALUES (%s, %s, %s, %s, %s, %s)"""
_INSERT_AND_UPDATE = f"WITH inserted AS ({_INSERT_MOVE}) {_UPDATE_ROOM}"


@contextmanager
def open_table(code: str) -> Iterator[Table]:
    """Lock a room for one transaction. An exception undoes everything done inside."""
    with transaction.atomic():
        yield lock_table(code)


def save_table(table: Table) -> None:
    """Store the room's live state under its next version."""
    with prepared_cursor() as cursor:
        cursor.execute(_UPDATE_ROOM, _next_version(table))


def move_row(table: Table, move: str, note: str) -> list[Any]:
    """What is kept of the move that is about to be made."""
    room = table.room
    return [room.game_id, table.position.ply, move, room.clocks, table.turn_ms, note]


def save_move(table: Table, row: list[Any]) -> None:
    """Store a move's row, and the room as that move has left it."""
    with prepared_cursor() as cursor:
        if on_postgresql():
            # A round trip costs more than either statement.
            cursor.execute(_INSERT_AND_UPDATE, row + _next_version(table))
        else:
            cursor.execute(_INSERT_MOVE, row)
            cursor.execute(_UPDATE_ROOM, _next_version(table))


def _next_version(table: Table) -> list[Any]:
    room = table.room
    room.version += 1
    return [*(getattr(room, column) for column in _LIVE), room.pk]
