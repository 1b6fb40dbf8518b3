"""Rematches, draws and takebacks: each happens once everyone seated has asked for it."""

from django.db.models import QuerySet

from games import signals
from games.errors import Code, RefusedError
from games.models import Game, Move, Offer, Player, Room, Seat
from games.room_state import RoomState
from games.selectors.players import check_may_meet
from games.services.announcing import save_and_announce
from games.services.lifecycle import finish_game, start_game, start_turn
from games.services.shelter import check_shelter
from games.services.sides import seat_for_rematch, set_opening
from games.services.storage import lock_room
from games.statements import execute, insert, marks

OFFERS_PER_GAME = 3

_OFFERS_OF_A_KIND = """
    SELECT s.player_id, CASE o.turn WHEN %s THEN o.state ELSE 'lapsed' END
    FROM games_offer o JOIN games_seat s ON s.id = o.seat_id
    WHERE o.room_id = %s AND o.kind = %s ORDER BY o.id"""
_AFTER_DECLINING = {
    Offer.Kind.REMATCH: "Your rematch offer was declined. Only an opponent can offer one now.",
    Offer.Kind.DRAW: "Your draw offer was declined. You can offer again after the next move.",
    Offer.Kind.TAKEBACK: "Your takeback was declined. You can ask again after the next move.",
}


def offer(
    code: str,
    player_id: int | None,
    kind: Offer.Kind,
    game: int | None = None,
    turn: int | None = None,
) -> None:
    """Make an offer, or accept the one that stands. Asking twice changes nothing."""
    with lock_room(code) as state:
        room = state.room
        is_host = player_id is not None and player_id == room.host_id
        if kind == Offer.Kind.REMATCH and room.engines_only and is_host:
            seat = state.seats[0]
        else:
            seat = state.seat_of(player_id)
        state.require_game(game)
        _check_possible(state, kind)
        if turn is not None:
            state.require_turn(turn)

        earlier = execute(_OFFERS_OF_A_KIND, [room.turn, room.pk, kind])
        asked = [asker for asker, standing in earlier if standing == Offer.State.OPEN]
        if player_id in asked:
            return
        if not asked:
            own = [standing for asker, standing in earlier if asker == seat.player_id]
            _check_may_open(state, seat, kind, own)
        if state.player_ids <= {*asked, player_id}:
            _carry_out(state, kind, asker=asked[0] if asked else player_id)
        else:
            insert(Offer(room=room, seat=seat, kind=kind, turn=room.turn))
        save_and_announce(state)


def decline(code: str, player_id: int | None, kind: Offer.Kind, game: int | None = None) -> None:
    with lock_room(code) as state:
        state.seat_of(player_id)
        state.require_game(game)
        if not _standing(state, kind).exclude(seat__in=state.seats_of(player_id)).exists():
            raise RefusedError(Code.NOT_ALLOWED, f"There is no {kind} offer to decline.")
        end_offers(state, kind, Offer.State.DECLINED)
        save_and_announce(state)


def withdraw(code: str, player_id: int | None, kind: Offer.Kind, game: int | None = None) -> None:
    with lock_room(code) as state:
        state.seat_of(player_id)
        state.require_game(game)
        if end_offers(state, kind, Offer.State.WITHDRAWN, by=player_id):
            save_and_announce(state)


def withdraw_rematch_offers(*player_ids: int) -> None:
    """A player who has moved on is no longer asking for a live rematch."""
    standing = f"""
        SELECT r.code, s.player_id FROM games_offer o
        JOIN games_seat s ON s.id = o.seat_id JOIN games_room r ON r.id = o.room_id
        WHERE o.kind = 'rematch' AND o.state = 'open' AND r.days = 0
            AND s.player_id IN {marks(player_ids)}"""
    for code, player_id in execute(standing, player_ids):
        withdraw(code, player_id, Offer.Kind.REMATCH)


def withdraw_rematch_offers_between(player_id: int, other_id: int) -> None:
    offers = Offer.objects.filter(room__seats__player=player_id).filter(
        room__seats__player=other_id
    )
    standing = offers.filter(kind=Offer.Kind.REMATCH, state=Offer.State.OPEN)
    for code, asker in list(standing.values_list("room__code", "seat__player")):
        withdraw(code, asker, Offer.Kind.REMATCH)


def end_offers(
    state: RoomState, kind: Offer.Kind, ending: Offer.State, by: int | None = None
) -> bool:
    """End one player's standing offers, or everyone's. Says whether there were any."""
    offers = _standing(state, kind)
    return bool((offers if by is None else offers.filter(seat__player_id=by)).update(state=ending))


def _standing(state: RoomState, kind: Offer.Kind) -> QuerySet[Offer]:
    room = state.room
    return Offer.objects.filter(room=room, kind=kind, turn=room.turn, state=Offer.State.OPEN)


def _check_possible(state: RoomState, kind: Offer.Kind) -> None:
    if kind == Offer.Kind.REMATCH:
        if state.room.status != Room.Status.FINISHED:
            raise RefusedError(Code.NOT_PLAYING, "A rematch can only follow a finished game.")
        if check_may_meet(state.player_ids or {state.room.host_id or 0}):
            check_shelter(Player.objects.filter(pk__in=state.player_ids))
        return
    state.require_playing()
    if kind == Offer.Kind.DRAW and state.has_engine:
        raise RefusedError(Code.NOT_ALLOWED, "The computer plays every game to the end.")


def _check_may_open(state: RoomState, seat: Seat, kind: Offer.Kind, earlier: list[str]) -> None:
    """Opening an offer interrupts the others, so it is rationed. Accepting one is not."""
    if kind not in state.policy.offers:
        raise RefusedError(Code.NOT_ALLOWED, f"This room does not allow {kind} offers.")
    if kind == Offer.Kind.TAKEBACK:
        _last_ply_of(state, seat.player_id)
    if Offer.State.DECLINED in earlier:
        raise RefusedError(Code.OFFER_LIMIT, _AFTER_DECLINING[kind])
    if len(earlier) >= OFFERS_PER_GAME:
        raise RefusedError(
            Code.OFFER_LIMIT, f"You can offer a {kind} {OFFERS_PER_GAME} times in a game."
        )


def _carry_out(state: RoomState, kind: Offer.Kind, asker: int | None) -> None:
    match kind:
        case Offer.Kind.REMATCH:
            seat_for_rematch(state)
            start_game(state)
            if not state.room.days:
                signals.players_seated.send(Room, player_ids=state.player_ids)
        case Offer.Kind.DRAW:
            finish_game(state, Game.Reason.AGREED)
        case Offer.Kind.TAKEBACK:
            _take_back(state, _last_ply_of(state, asker))


def _last_ply_of(state: RoomState, player_id: int | None) -> int:
    if plies := [ply for seat in state.seats_of(player_id) for ply in state.plies_of(seat)]:
        return max(plies)
    raise RefusedError(Code.NOT_ALLOWED, "You have no move to take back.")


def _take_back(state: RoomState, ply: int) -> None:
    room = state.room
    undone = Move.objects.filter(game__in=state.game_row, ply__gte=ply)
    set_opening(state, state.swap_opening.back_to(ply))
    room.clocks = undone.get(ply=ply).clocks
    undone.delete()
    room.moves = " ".join(room.moves.split()[:ply])
    if state.has_engine:
        state.game_row.update(assisted=True)
    start_turn(state)
