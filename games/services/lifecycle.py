"""Starting a game, starting a turn and finishing a game. Callers lock the room, and save it."""

from django.db.models import Case, F, Value, When
from django.utils import timezone

from games import signals, timing
from games.models import Game, Offer, Participant, Room, Seat
from games.room_state import RoomState
from games.services.chat import release_withheld_lines


def start_game(state: RoomState) -> None:
    room = state.room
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
        for seat in state.seats
    )
    # Time spent away before the game does not count towards a claim.
    if away := [seat.pk for seat in state.seats if seat.away_since is not None]:
        Seat.objects.filter(pk__in=away).update(away_since=state.now)
    room.status = Room.Status.PLAYING
    room.moves, room.choices = room.opening, ""
    if room.clock_initial is not None:
        state.set_clocks([room.clock_initial * 1000] * len(state.seats))
    start_turn(state)
    signals.game_started.send(Room, state=state)


def start_turn(state: RoomState) -> None:
    room, seat = state.room, state.seat_to_move
    room.turn += 1
    room.turn_started_at = state.now
    room.deadline = room.engine_due_at = None
    if room.engines_only:
        # The sweep starts these turns, and only while somebody is watching.
        room.engine_due_at = state.now + timing.ENGINE_PACE
    elif seat.engine:
        # An engine has no deadline: if it is slow, the site is at fault.
        room.engine_due_at = state.now + timing.ENGINE_RETRY
        signals.engine_turn_started.send(Room, code=room.code, turn=room.turn)
    elif state.running_seat is not None:
        room.deadline = state.now + state.clocks_now()[seat.number] / 1000
    elif room.clocks:
        room.deadline = state.now + state.policy.first_move_seconds


def give_up(state: RoomState, seat: Seat, reason: Game.Reason) -> None:
    """End the game against a seat. Of three players, neither of the others has earned the win."""
    winner = 1 - seat.number if len(state.seats) == 2 else None
    finish_game(state, reason, winner=winner, loser=seat.number)


def forfeit(state: RoomState, seat: Seat, reason: Game.Reason) -> None:
    """End the game against a seat that stopped playing. If it never moved, the policy decides."""
    if state.has_moved(seat) or state.policy.missed_first_move == "loss":
        give_up(state, seat, reason)
    else:
        finish_game(state, Game.Reason.ABORTED)


def finish_game(
    state: RoomState, reason: Game.Reason, *, winner: int | None = None, loser: int | None = None
) -> None:
    """The one place where a game ends."""
    room = state.room
    state.set_clocks(state.clocks_now())
    room.status = Room.Status.FINISHED
    room.deadline = room.engine_due_at = None

    game = state.game_row.get()
    game.finished_at = timezone.now()
    game.moves, game.reason, game.winner, game.loser = room.moves, reason, winner, loser
    game.choices = room.choices
    game.rated = game.rated and state.all_have_moved and reason != Game.Reason.ABORTED
    game.save()
    if reason != Game.Reason.ABORTED:
        game.participants.update(outcome=_outcome_by_seat(winner, loser))
    if winner is not None:
        Seat.objects.filter(pk=state.seats[winner].pk).update(wins=F("wins") + 1)
    release_withheld_lines(state)
    signals.game_finished.send(Game, game=game)


def _outcome_by_seat(winner: int | None, loser: int | None) -> Case | Value:
    win, draw, loss = map(Value, Participant.Outcome.values)
    if winner is not None:
        return Case(When(seat=winner, then=win), default=loss)
    return draw if loser is None else Case(When(seat=loser, then=loss), default=draw)
