"""Starting a game, starting a turn and finishing a game. Callers hold the table, and save it."""

from django.db.models import Case, F, Value, When
from django.utils import timezone

from games import signals, timing
from games.models import Game, Offer, Participant, Room, Seat
from games.services.chat import release_withheld_lines
from games.table import Table


def start_game(table: Table) -> None:
    room = table.room
    Offer.objects.filter(room=room).delete()
    room.game_number += 1
    room.game = Game.objects.create(
        room=room, number=room.game_number, variant=room.variant, rated=room.rated
    )
    Participant.objects.bulk_create(
        Participant(
            game=room.game,
            seat=seat.number,
            place=seat.place,
            player_id=seat.player_id,
            engine=seat.engine,
            engine_label=seat.engine_label,
        )
        for seat in table.seats
    )
    # Time spent away before the game does not count towards a claim.
    if away := [seat.pk for seat in table.seats if seat.away_since is not None]:
        Seat.objects.filter(pk__in=away).update(away_since=table.now)
    room.status = Room.Status.PLAYING
    room.moves = room.opening
    if room.clock_initial is not None:
        table.set_clocks([room.clock_initial * 1000] * len(table.seats))
    start_turn(table)
    signals.game_started.send(Room, table=table)


def start_turn(table: Table) -> None:
    room, seat = table.room, table.seat_to_move
    room.turn += 1
    room.turn_started_at = table.now
    room.deadline = room.engine_due_at = None
    if room.engines_only:
        # The sweep starts these turns, and only while somebody is watching.
        room.engine_due_at = table.now + timing.ENGINE_PACE
    elif seat.engine:
        # An engine has no deadline: if it is slow, the site is at fault.
        room.engine_due_at = table.now + timing.ENGINE_RETRY
        signals.engine_turn_started.send(Room, code=room.code, turn=room.turn)
    elif table.running_seat is not None:
        room.deadline = table.now + table.clocks_now()[seat.number] / 1000
    elif room.clocks:
        room.deadline = table.now + table.first_move_seconds


def give_up(table: Table, seat: Seat, reason: Game.Reason) -> None:
    """End the game against a seat. Of three players, neither of the others has earned the win."""
    winner = 1 - seat.number if len(table.seats) == 2 else None
    finish_game(table, reason, winner=winner, loser=seat.number)


def forfeit(table: Table, seat: Seat, reason: Game.Reason) -> None:
    """End the game against a seat that stopped playing, or abort it if that seat never moved."""
    if table.has_moved(seat):
        give_up(table, seat, reason)
    else:
        finish_game(table, Game.Reason.ABORTED)


def finish_game(
    table: Table, reason: Game.Reason, *, winner: int | None = None, loser: int | None = None
) -> None:
    """The one place where a game ends."""
    room = table.room
    table.set_clocks(table.clocks_now())
    room.status = Room.Status.FINISHED
    room.deadline = room.engine_due_at = None

    game = table.game_row.get()
    game.finished_at = timezone.now()
    game.moves, game.reason, game.winner, game.loser = room.moves, reason, winner, loser
    game.rated = game.rated and table.all_have_moved and reason != Game.Reason.ABORTED
    game.save()
    if reason != Game.Reason.ABORTED:
        game.participants.update(outcome=_outcome_by_seat(winner, loser))
    if winner is not None:
        Seat.objects.filter(pk=table.seats[winner].pk).update(wins=F("wins") + 1)
    release_withheld_lines(table)
    signals.game_finished.send(Game, game=game)


def _outcome_by_seat(winner: int | None, loser: int | None) -> Case | Value:
    win, draw, loss = map(Value, Participant.Outcome.values)
    if winner is not None:
        return Case(When(seat=winner, then=win), default=loss)
    return draw if loser is None else Case(When(seat=loser, then=loss), default=draw)
