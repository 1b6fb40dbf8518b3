import msgspec
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token

from games import limits
from games.api import api, json_response, read_body
from games.errors import Code, RefusedError
from games.identity import current_player, ensure_player, requested_room
from games.messages import Me, Snapshot
from games.models import Player
from games.selectors.players import describe_player
from games.selectors.snapshots import snapshot_of
from games.services.players import read_nickname, rename
from games.services.seating import join_room


class Nickname(msgspec.Struct):
    name: str | None = None


@api("GET", "POST", returns=Me, body=Nickname, bots=("GET",))
def me(request: HttpRequest) -> HttpResponse:
    """Who you are. A POST makes you a guest, or sets your nickname."""
    get_token(request)
    player = _introduce(request) if request.method == "POST" else current_player(request)
    return json_response(Me(player=describe_player(player) if player else None))


@api("GET", returns=Snapshot, bots=("GET",))
def snapshot(request: HttpRequest, code: str) -> HttpResponse:
    """A room's state."""
    return json_response(snapshot_of(requested_room(request, code).code))


@api("POST", returns=Snapshot, bots=("POST",))
def join(request: HttpRequest, code: str) -> HttpResponse:
    """Take an open seat, or keep the one held."""
    room, player = requested_room(request, code), current_player(request)
    # A seated guest keeps the seat even if the operator has since turned guests off.
    if player is None or not room.seats.filter(player=player).exists():
        join_room(room.code, ensure_player(request))
    return json_response(snapshot_of(room.code))


def _introduce(request: HttpRequest) -> Player:
    typed = read_body(request, Nickname).name
    if typed is None:
        return ensure_player(request)
    name, player = read_nickname(typed), ensure_player(request)
    if not player.is_guest:
        raise RefusedError(Code.NOT_ALLOWED, "You are signed in, so you play under your username.")
    if player.muted or player.banned:
        raise RefusedError(Code.NOT_ALLOWED, "The operator has stopped you changing your name.")
    limits.NICKNAMES.spend(player.pk)
    rename(player, name)
    return player
