"""The ways a game or a room ends other than on the board or by agreement."""

from games import timing
from games.errors import RefusedError
from games.models import Game, Offer, Room
from games.services.announcing import save_and_announce
from games.services.lifecycle import finish_game, forfeit, give_up
from games.services.offers import end_offers
from games.services.outages import account_for_outage
from games.services.storage import open_table
from games.table import Table


def resign(code: str, player_id: int | None, game: int | None = None) -> None:
    with open_table(code) as table:
        seat = table.seat_of(player_id)
        table.require_game(game)
        table.require_playing()
        give_up(table, seat, Game.Reason.RESIGNED)
        save_and_announce(table)


def claim(code: str, player_id: int | None, game: int | None = None) -> None:
    """End the game against a player who has been gone too long."""
    account_for_outage()
    with open_table(code) as table:
        table.seat_of(player_id)
        table.require_game(game)
        table.require_playing()
        gone = [
            (seat.away_since, seat.number)
            for seat in table.seats
            if seat.player_id != player_id
            and seat.away_since is not None
            and table.now - seat.away_since >= timing.CLAIM_AFTER
        ]
        if not gone:
            raise RefusedError(
                "not_allowed",
                f"You can claim once an opponent has been gone for {timing.CLAIM_AFTER} seconds.",
            )
        forfeit(table, table.seats[min(gone)[1]], Game.Reason.ABANDONED)
        save_and_announce(table)


def leave(code: str, player_id: int | None, game: int | None = None) -> None:
    """Get up from the table, whatever stage the room is at."""
    with open_table(code) as table:
        seat = table.seat_of(player_id)
        table.require_game(game)
        if table.is_playing:
            table.require_playing()
            forfeit(table, seat, Game.Reason.ABANDONED)
        elif table.room.status != Room.Status.WAITING:
            if not end_offers(table, Offer.Kind.REMATCH, Offer.State.WITHDRAWN, by=player_id):
                return
        elif player_id == table.room.host_id:
            close_table(table, Room.Closure.CANCELLED)
            return
        else:
            seat.player = seat.away_since = None
            seat.save()
        save_and_announce(table)


def cancel(code: str, player_id: int | None) -> None:
    with open_table(code) as table:
        if player_id is None or player_id != table.room.host_id:
            raise RefusedError("not_allowed", "Only the host can cancel this room.")
        if table.room.status != Room.Status.WAITING:
            raise RefusedError("not_allowed", "Only a waiting room can be cancelled.")
        close_table(table, Room.Closure.CANCELLED)


def close_room(code: str) -> None:
    """The operator closes a room for good, aborting its game."""
    with open_table(code) as table:
        close_table(table, Room.Closure.OPERATOR)


def close_table(table: Table, closure: Room.Closure) -> None:
    if table.is_playing:
        finish_game(table, Game.Reason.ABORTED)
    Offer.objects.filter(room=table.room).delete()
    table.room.status, table.room.closure = Room.Status.CLOSED, closure
    save_and_announce(table)


def flag(code: str) -> None:
    """End the game if the seat to move has run out of time."""
    with open_table(code) as table:
        if table.is_overdue:
            forfeit(table, table.seat_to_move, Game.Reason.TIMEOUT)
            save_and_announce(table)
