"""Moving players from seat to seat. Callers lock the room, and save it."""

from typing import Any

from django.db.models import F, QuerySet

from games.models import Participant, Seat
from games.room_state import RoomState
from games.rules.swap import Opening


def set_opening(state: RoomState, opening: Opening) -> None:
    """Record or undo a choice. If that changes the sides, clocks and wins follow their owners."""
    if opening.swapped != state.swap_opening.swapped:
        _rotate_seats(state)
        _rotate(Participant.objects.filter(game=state.room.game_id), "seat", 2)
        state.room.clocks = " ".join(reversed(state.room.clocks.split()))
    state.room.choices = " ".join(opening.choices)


def seat_for_rematch(state: RoomState) -> None:
    """Where seats rotate, the next player starts or proposes; otherwise the same one does."""
    # A swap has already put the other player in seat 0.
    if bool(state.room.rotate) != state.swap_opening.swapped:
        _rotate_seats(state)


def _rotate_seats(state: RoomState) -> None:
    _rotate(Seat.objects.filter(room=state.room), "number", len(state.seats))
    state.seats.append(state.seats.pop(0))
    for number, seat in enumerate(state.seats):
        seat.number = number


def _rotate(rows: QuerySet[Any], field: str, count: int) -> None:
    # In two steps, since no two rows may share a number even for a moment.
    rows.update(**{field: F(field) + count})
    rows.update(**{field: (F(field) - 1) % count})
