"""Locking and saving a room. Every change to a room begins with `lock_room`.

The two writes of a move are plain SQL for the same reason as the reads in `selectors.room_states`.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction

from games.room_state import RoomState
from games.selectors.room_states import read_locked_room
from games.statements import on_postgresql, prepared_cursor

LIVE_FIELDS = (
    *("version", "status", "closure", "game_id", "game_number", "moves", "choices"),
    *("turn", "turn_started_at", "clocks", "deadline", "engine_due_at"),
)
"""What is saved of a room. Its other fields never change, or change by a query of their own."""
_UPDATE_ROOM = f"UPDATE games_room SET {' = %s, '.join(LIVE_FIELDS)} = %s WHERE id = %s"
_INSERT_MOVE = """
    INSERT INTO games_move (game_id, ply, move, clocks, took_ms, note)
    VALUES (%s, %s, %s, %s, %s, %s)"""
_INSERT_AND_UPDATE = f"WITH inserted AS ({_INSERT_MOVE}) {_UPDATE_ROOM}"


@contextmanager
def lock_room(code: str) -> Iterator[RoomState]:
    """Lock a room for one transaction. An exception undoes everything done inside."""
    with transaction.atomic():
        yield read_locked_room(code)


def save_room(state: RoomState) -> None:
    """Store the room's live state under its next version."""
    with prepared_cursor() as cursor:
        cursor.execute(_UPDATE_ROOM, _next_version(state))


def move_row(state: RoomState, move: str, note: str) -> list[Any]:
    """What is kept of the move that is about to be made."""
    room = state.room
    return [room.game_id, state.position.ply, move, room.clocks, state.turn_ms, note]


def save_move(state: RoomState, row: list[Any]) -> None:
    """Store a move's row, and the room as that move has left it."""
    with prepared_cursor() as cursor:
        if on_postgresql():
            # A round trip costs more than either statement.
            cursor.execute(_INSERT_AND_UPDATE, row + _next_version(state))
        else:
            cursor.execute(_INSERT_MOVE, row)
            cursor.execute(_UPDATE_ROOM, _next_version(state))


def _next_version(state: RoomState) -> list[Any]:
    room = state.room
    room.version += 1
    return [*(getattr(room, column) for column in LIVE_FIELDS), room.pk]
