from typing import Annotated, TypedDict

from django.http import HttpRequest, HttpResponse
from msgspec import Meta, Struct

from games import timing
from games.api import api, json_response, read_body
from games.identity import current_player
from games.models import Player
from games.selectors.players import identified
from lobby import limits
from lobby.context import site_url
from lobby.notifications import digests, inbox, subscriptions
from lobby.notifications.inbox import News, OwnGame
from lobby.notifications.notifying import tell_pages

LISTED = 50


class Inbox(TypedDict):
    turns: list[OwnGame]
    waiting: list[OwnGame]
    notifications: list[News]
    unread: int


class Seen(Struct):
    room: Annotated[str, Meta(max_length=20)] | None = None


class PushKeys(Struct):
    p256dh: Annotated[str, Meta(max_length=90)]
    auth: Annotated[str, Meta(max_length=24)]


class PushAddress(Struct):
    """As a browser's `PushSubscription` gives it. Without `keys` it is withdrawn."""

    endpoint: Annotated[str, Meta(max_length=1000)]
    keys: PushKeys | None = None


class Choice(Struct):
    on: bool


class Chosen(TypedDict):
    on: bool


@api("GET", "POST", returns=Inbox, body=Seen)
def own_inbox(request: HttpRequest) -> HttpResponse:
    """Your turns and notifications. A POST marks all as read, or those of one room."""
    room = read_body(request, Seen).room if request.method == "POST" else None
    if (player := current_player(request)) is None:
        return json_response(Inbox(turns=[], waiting=[], notifications=[], unread=0))
    unread = inbox.current(player).filter(read=False)
    seen = unread.filter(room__code=room) if room else unread
    if request.method == "POST" and seen.update(read=True):
        tell_pages(player.pk)
    turns, waiting = inbox.games_of(player)
    # A guest has only this cookie to keep their games by, so each day's visit renews it.
    if (turns or waiting) and request.session.get("seen") != (day := timing.now() // timing.DAY):
        request.session["seen"] = day
    listed = list(map(inbox.in_words, inbox.current(player)[:LISTED]))
    count = sum(not each["read"] for each in listed)
    return json_response(Inbox(turns=turns, waiting=waiting, notifications=listed, unread=count))


@api("POST", body=PushAddress, returns=Chosen)
def push(request: HttpRequest) -> HttpResponse:
    """Have your notifications pushed to this browser, or stop that."""
    player, address = _player(request), read_body(request, PushAddress)
    limits.SUBSCRIPTIONS.spend(player.pk)
    if address.keys is None:
        player.subscriptions.filter(endpoint=address.endpoint).delete()
    else:
        keys = address.keys
        stored = subscriptions.subscribe(player, address.endpoint, keys.p256dh, keys.auth)
        request.session[subscriptions.SESSION_KEY] = stored.pk
    return json_response(Chosen(on=address.keys is not None))


@api("POST", body=Choice, returns=Chosen)
def digest(request: HttpRequest) -> HttpResponse:
    """Ask for the daily mail, or stop it."""
    wanted = read_body(request, Choice).on
    digests.set_digest(_player(request), wanted, site_url(request))
    return json_response(Chosen(on=wanted))


def _player(request: HttpRequest) -> Player:
    player = current_player(request)
    return identified(player.pk if player else None)
