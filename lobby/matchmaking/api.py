from typing import Annotated, TypedDict

import msgspec
from django.http import HttpRequest, HttpResponse

from games.api import api, json_response, read_body
from games.errors import Code, RefusedError
from games.identity import current_player
from games.models import Player
from games.rules.swap import SwapRule
from games.services.seating import Clock
from lobby import limits
from lobby.matchmaking import challenges
from lobby.matchmaking.notices import describe_challenge
from lobby.matchmaking.terms import Terms
from lobby.messages import ShownChallenge
from lobby.profiles.members import find_member


class NewChallenge(msgspec.Struct):
    to: Annotated[str, msgspec.Meta(max_length=200)]
    variant: str
    clock: Clock | None = None
    rated: bool = False
    swap: SwapRule | None = None
    public: bool = False


class Answered(TypedDict, total=False):
    code: str


@api("POST", body=NewChallenge, creates=ShownChallenge)
def send(request: HttpRequest) -> HttpResponse:
    """Challenge a registered player."""
    challenger, wanted = _signed_in(request), read_body(request, NewChallenge)
    terms = Terms.read(wanted.variant, wanted.clock, wanted.rated, wanted.swap)
    sent = challenges.send_challenge(challenger, find_member(wanted.to), terms, wanted.public)
    return json_response(describe_challenge(sent), 201)


@api("POST", returns=Answered)
def answer(request: HttpRequest, number: str, verb: str) -> HttpResponse:
    """Answer a challenge, or cancel your own. Accepting gives the new room's code."""
    player = _signed_in(request)
    limits.CHALLENGE_ANSWERS.spend(player.pk)
    if verb == "accept":
        return json_response(Answered(code=challenges.accept_challenge(player, int(number)).code))
    end = challenges.decline_challenge if verb == "decline" else challenges.cancel_challenge
    end(player, int(number))
    return json_response({})


def _signed_in(request: HttpRequest) -> Player:
    player = current_player(request)
    if player is None or player.is_guest:
        raise RefusedError(Code.ACCOUNT_REQUIRED, "Sign in to challenge a player.")
    return player
