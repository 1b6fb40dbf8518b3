"""Making a move. People and engines differ only in how their right to the seat is checked."""

from games.broadcast import publish, room_topic
from games.errors import RefusedError
from games.models import Game
from games.rules import RulesError
from games.selectors.snapshots import move_event
from games.services.announcing import announce
from games.services.lifecycle import finish_game, start_turn
from games.services.storage import move_row, open_table, save_move
from games.table import Table


def play_move(code: str, player_id: int | None, turn: int, move: str) -> None:
    with open_table(code) as table:
        seat = table.seat_of(player_id)
        table.require_turn(turn)
        if seat is not table.seat_to_move:
            raise RefusedError("not_your_turn", "It is not your turn.")
        _play(table, move, note="")


def play_engine_move(code: str, turn: int, move: str, note: str) -> None:
    with open_table(code) as table:
        table.require_turn(turn)
        if not table.seat_to_move.engine:
            raise RefusedError("not_your_turn", "It is not an engine's turn.")
        _play(table, move, note)


def _play(table: Table, written: str, note: str) -> None:
    room, before = table.room, table.position
    try:
        move = before.variant.move_to(before.cell_of(written))
    except RulesError as error:
        raise RefusedError("illegal_move", str(error)) from None

    row = move_row(table, move, note)
    _press_clock(table)
    room.moves = f"{room.moves} {move}".lstrip()
    if (outcome := table.position.outcome) is None:
        start_turn(table)
    else:
        reason = Game.Reason.FULL if outcome.winner is None else Game.Reason.LINE
        finish_game(table, reason, winner=outcome.winner)
    save_move(table, row)

    publish(room_topic(room.code), move_event(table, note), version=room.version, once=True)
    if outcome is not None:
        announce(room.code)


def _press_clock(table: Table) -> None:
    if (running := table.running_seat) is not None:
        left = table.clocks_now()
        left[running] += table.room.clock_increment * 1000
        table.set_clocks(left)
    table.room.turn_started_at = table.now
