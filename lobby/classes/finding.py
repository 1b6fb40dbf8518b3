from django.http import HttpRequest

from games.addresses import client_address
from games.errors import Code, RefusedError
from games.identity import current_player
from games.models import Player
from lobby.classes.models import Classroom, Pupil
from lobby.codes import find_by_code
from lobby.permissions import is_in_class, require_teacher


def find_class(typed: str, address: str, player: Player | None) -> Classroom:
    return find_by_code(Classroom.objects.all(), typed, address, lambda it: is_in_class(player, it))


def requested_class(request: HttpRequest, typed: str) -> tuple[Classroom, Player | None]:
    player = current_player(request)
    return find_class(typed, client_address(request), player), player


def own_class(request: HttpRequest, typed: str) -> Classroom:
    """One that the visitor teaches."""
    classroom, player = requested_class(request, typed)
    require_teacher(player, classroom)
    return classroom


def pupil_of(classroom: Classroom, number: int) -> Pupil:
    if (pupil := classroom.pupils.select_related("player__user").filter(pk=number).first()) is None:
        raise RefusedError(Code.NOT_FOUND, "There is no such pupil in this class.")
    return pupil


def register_of(classroom: Classroom) -> list[Pupil]:
    return sorted(classroom.pupils.select_related("player"), key=lambda each: each.name.casefold())
