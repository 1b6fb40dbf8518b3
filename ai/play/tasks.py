from contextlib import suppress

from celery import shared_task
from django.db import OperationalError

from ai.engines.choose import DEFAULT_SECONDS, choose_move
from ai.play.precedence import precedence
from ai.play.requests import PLAY_TURN
from ai.play.thinking_time import exhibition_seconds, thinking_seconds
from games.errors import RefusedError
from games.selectors.tables import read_table
from games.services.moves import play_engine_move
from games.table import Table


@shared_task(name=PLAY_TURN)
def play_turn(code: str, turn: int) -> None:
    """Answer one turn. Safe to run twice, or late: the turn id lets only one answer through."""
    # If the database is away, the sweep asks again once it is back.
    with suppress(RefusedError, OperationalError):
        table = read_table(code)
        if not table.is_playing or table.room.turn != turn:
            return
        if table.room.engines_only:
            precedence.make_way()
            _play(table, exhibition_seconds(DEFAULT_SECONDS))
        else:
            with precedence.for_a_person():
                _play(table, thinking_seconds(DEFAULT_SECONDS))


def _play(table: Table, seconds: float) -> None:
    decision = choose_move(
        table.seat_to_move.engine,
        table.position,
        seconds=seconds,
        # With a queue, the time goes on the move rather than on checking it for the note.
        hindsight=seconds > DEFAULT_SECONDS / 2,
    )
    play_engine_move(table.room.code, table.room.turn, decision.move, decision.note)
