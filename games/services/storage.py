"""Locking and saving a table. Every change to a room begins with `open_table`.

The two writes of a move are plain SQL for the same reason as the reads in `selectors.tables`.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

from games import timing
from games.selectors.tables import ROOM, lock_table
from games.services.outages import account_for_outage
from games.table import Table

_LIVE = ROOM.names[ROOM.names.index("version") :]
_UPDATE_ROOM = f"UPDATE games_room SET {', '.join(f'{c} = %s' for c in _LIVE)} WHERE id = %s"
_INSERT_MOVE = """
    INSERT INTO games_move (game_id, ply, move, clocks, took_ms, note)
    VALUES (%s, %s, %s, %s, %s, %s)"""


@contextmanager
def open_table(code: str) -> Iterator[Table]:
    """Lock a room for one transaction. An exception undoes everything done inside."""
    while True:
        with transaction.atomic():
            table, pulse = lock_table(code)
            if table.room.deadline is None or table.now - pulse <= timing.OUTAGE:
                yield table
                return
        # Nobody may be charged for an outage. Settling it locks other rooms, so let go of this one.
        account_for_outage()


def save_table(table: Table) -> None:
    """Store the room's live state under its next version."""
    room = table.room
    room.version += 1
    with connection.cursor() as cursor:
        cursor.execute(_UPDATE_ROOM, [*(getattr(room, column) for column in _LIVE), room.pk])


def record_move(table: Table, move: str, note: str) -> None:
    """Add a row for the move that is about to be made."""
    room = table.room
    values = [room.game_id, table.position.ply, move, room.clocks, table.turn_ms, note]
    with connection.cursor() as cursor:
        cursor.execute(_INSERT_MOVE, values)
