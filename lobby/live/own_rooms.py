"""Keeping track of viewers' unfinished rooms without rereading their whole past every second."""

import time
from collections import defaultdict
from collections.abc import Collection
from math import inf

from games.models import Room, Seat
from games.room_state import acting_seat

# A scan reads every seat that its players have ever had. The slower it is, the less often it runs.
INTERVAL_PER_SECOND_SCANNING = 50
LONGEST_INTERVAL = 20


class OwnRooms:
    def __init__(self) -> None:
        self._known: dict[int, set[int]] = {}
        self._scan_at = 0.0

    def scan(self, player_ids: Collection[int]) -> None:
        """Look up these players' unfinished rooms."""
        found: dict[int, set[int]] = {player_id: set() for player_id in player_ids}
        # Given a filter on status instead, the database would start from every live room.
        seats = Seat.objects.filter(player__in=player_ids).exclude(room__status__in=Room.OVER)
        for player_id, room_id in seats.order_by().values_list("player", "room"):
            found[player_id].add(room_id)
        self._known.update(found)

    def scan_if_due(self, viewer_ids: Collection[int]) -> None:
        """Find the viewers' new rooms, and forget the players who are not viewing."""
        if (started := time.monotonic()) < self._scan_at:
            return
        for gone in set(self._known).difference(viewer_ids):
            del self._known[gone]
        self.scan(viewer_ids)
        interval = (time.monotonic() - started) * INTERVAL_PER_SECOND_SCANNING
        self._scan_at = started + min(interval, LONGEST_INTERVAL)

    def read(self, player_ids: Collection[int]) -> defaultdict[int | None, list[int]]:
        """Each player's rooms: their turn first, then other games, then those still waiting."""
        self.scan([player_id for player_id in player_ids if player_id not in self._known])
        known = {room for player_id in player_ids for room in self._known.get(player_id, ())}
        seats = Seat.objects.filter(room__in=known).exclude(room__status__in=Room.OVER)
        rooms: defaultdict[int | None, list[int]] = defaultdict(list)
        for seat in sorted(seats.select_related("room"), key=_urgency):
            if seat.player_id and seat.room_id not in rooms[seat.player_id]:
                rooms[seat.player_id].append(seat.room_id)
        return rooms


def _urgency(seat: Seat) -> tuple[bool, bool, float, int]:
    room = seat.room
    return acting_seat(room) != seat.number, not room.game_number, room.deadline or inf, -room.pk
