"""Locking, reading and saving a table. Every change to a room begins with `open_table`.

These three statements are the whole cost of a move, and the ORM would spend longer building them
than the database spends running them. So they are written out, once, here.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.models import Model

from games import timing
from games.errors import no_such_room
from games.models import Room, Seat
from games.services.outages import account_for_outage
from games.table import Table


def _columns(model: type[Model], without: str = "") -> list[str]:
    return [field.attname for field in model._meta.concrete_fields if field.name != without]


# A date would need the ORM's conversion; Django fetches it on first use.
_ROOM = _columns(Room, without="created_at")
_SEAT = _columns(Seat)
_LIVE = _ROOM[_ROOM.index("version") :]

_UPDATE_ROOM = f"UPDATE games_room SET {', '.join(f'{c} = %s' for c in _LIVE)} WHERE id = %s"
_INSERT_MOVE = (
    "INSERT INTO games_move (game_id, ply, move, clocks, took_ms, note)"
    " VALUES (%s, %s, %s, %s, %s, %s)"
)


@cache
def _select_table(vendor: str) -> str:
    columns = [f"r.{column}" for column in _ROOM] + [f"s.{column}" for column in _SEAT]
    # SQLite has locked the whole file by now. PostgreSQL, after waiting for a lock, rereads only
    # the rows that it locks, so the seats must be among them.
    lock = " FOR NO KEY UPDATE OF r, s" if vendor == "postgresql" else ""
    return (
        f"SELECT {', '.join(columns)}, (SELECT MAX(at) FROM games_pulse)"
        f" FROM games_room r JOIN games_seat s ON s.room_id = r.id WHERE r.code = %s{lock}"
    )


@contextmanager
def open_table(code: str) -> Iterator[Table]:
    """Lock a room for one transaction. An exception undoes everything done inside."""
    while True:
        with transaction.atomic():
            table, pulse = _lock(code)
            if table.room.deadline is None or table.now - pulse <= timing.OUTAGE:
                yield table
                return
        # Nobody may be charged for an outage. Settling it locks other rooms, so let go of this one.
        account_for_outage()


def _lock(code: str) -> tuple[Table, float]:
    connection = connections[DEFAULT_DB_ALIAS]
    with connection.cursor() as cursor:
        cursor.execute(_select_table(connection.vendor), [code])
        rows = cursor.fetchall()
    if not rows:
        raise no_such_room()
    room = Room.from_db(DEFAULT_DB_ALIAS, _ROOM, rows[0][: len(_ROOM)])
    seats = [Seat.from_db(DEFAULT_DB_ALIAS, _SEAT, row[len(_ROOM) : -1]) for row in rows]
    seats.sort(key=lambda seat: seat.number)
    return Table(room, seats, timing.now()), rows[0][-1] or 0.0


def save_table(table: Table) -> None:
    """Store the room's live state under its next version."""
    room = table.room
    room.version += 1
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(_UPDATE_ROOM, [*(getattr(room, column) for column in _LIVE), room.pk])


def record_move(table: Table, move: str, note: str) -> None:
    """Add a row for the move that is about to be made."""
    room = table.room
    values = [room.game_id, table.position.ply, move, room.clocks, table.turn_ms, note]
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(_INSERT_MOVE, values)
