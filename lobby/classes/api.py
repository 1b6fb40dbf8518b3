from typing import Annotated, TypedDict, cast

from django.http import HttpRequest, HttpResponse
from msgspec import Meta, Struct

from games.api import api, json_response, read_body
from games.clock import Clock
from games.errors import Code, RefusedError
from games.identity import current_player
from games.protocol import RowId
from games.rules import Variant
from games.rules.swap import SwapRule
from lobby import limits, permissions
from lobby.classes import cards, members, playing, work
from lobby.classes.finding import own_class, pupil_of, requested_class
from lobby.classes.models import Classroom
from lobby.matchmaking.terms import Terms

Text = Annotated[str, Meta(max_length=100)]


class Named(Struct):
    name: Annotated[str, Meta(max_length=400)]


class Instruction(Struct, tag=str.lower, tag_field="action"):
    """On the wire, `action` is the subclass's name in lower case."""


class Rules(Instruction):
    allow_chat: bool
    allow_strangers: bool
    open_to_join: bool


class Pair(Instruction):
    variant: str
    clock: Clock
    swap: SwapRule | None = None


class Reissue(Instruction):
    pupil: RowId


class Relabel(Instruction):
    pupil: RowId
    name: Text


class Discharge(Instruction):
    pupil: RowId
    fate: members.Fate


class Puzzles(Instruction):
    variant: str
    count: Annotated[int, Meta(ge=1, le=50)]
    theme: Text = ""


class Lesson(Instruction):
    lesson: Text


class Position(Instruction):
    variant: str
    position: Annotated[str, Meta(max_length=4000)]
    title: Text = ""


class Unset(Instruction):
    assignment: RowId


class Disband(Instruction):
    fate: members.Fate


AnyInstruction = (
    Rules | Pair | Reissue | Relabel | Discharge | Puzzles | Lesson | Position | Unset | Disband
)


class ClassAddress(TypedDict):
    code: str
    url: str


class Taught(TypedDict):
    games: int
    """How many a pairing began."""


@api("POST", body=Named, creates=ClassAddress)
def create(request: HttpRequest) -> HttpResponse:
    """Make a class, and be its teacher."""
    teacher = permissions.require_maker(current_player(request), "classes")
    name = read_body(request, Named).name
    limits.NEW_EVENTS.spend(teacher.pk)
    return json_response(_address(members.create_class(teacher, name)), 201)


@api("POST", body=Named, returns=ClassAddress)
def join(request: HttpRequest, code: str) -> HttpResponse:
    """Join a class with your own account, under the name that its members will see."""
    classroom, visitor = requested_class(request, code)
    player = permissions.require_account(visitor, "join a class")
    limits.ENTRIES.spend(player.pk)
    members.join_class(classroom, player, read_body(request, Named).name)
    return json_response(_address(classroom))


@api("POST", returns=ClassAddress)
def leave(request: HttpRequest, code: str) -> HttpResponse:
    """Leave a class that you joined by its code."""
    classroom, visitor = requested_class(request, code)
    player = permissions.require_in_class(visitor, classroom)
    if (pupil := classroom.pupils.filter(player=player, managed=False).first()) is None:
        raise RefusedError(Code.NOT_ALLOWED, "Only somebody who joined by code can leave.")
    members.let_go(pupil, "release")
    return json_response(_address(classroom))


@api("POST", body=AnyInstruction, returns=Taught)
def teach(request: HttpRequest, code: str) -> HttpResponse:
    """For the teacher: the class's rules, games, pupils and work."""
    classroom, games = own_class(request, code), 0
    limits.ORGANISING.spend(classroom.teacher_id)
    match it := read_body(request, cast(type[AnyInstruction], AnyInstruction)):
        case Rules():
            members.set_rules(
                classroom,
                allow_chat=it.allow_chat,
                allow_strangers=it.allow_strangers,
                open_to_join=it.open_to_join,
            )
        case Pair():
            games = playing.pair_class(
                classroom, Terms.read(it.variant, it.clock, False, it.swap).live()
            )
        case Reissue():
            if not (pupil := pupil_of(classroom, it.pupil)).managed:
                raise RefusedError(Code.NOT_ALLOWED, "That account is the pupil’s own.")
            cards.reissue(pupil)
        case Relabel():
            members.rename_pupil(pupil_of(classroom, it.pupil), it.name)
        case Discharge():
            members.let_go(pupil_of(classroom, it.pupil), it.fate)
        case Puzzles():
            work.set_puzzles(classroom, Variant.parse(it.variant), it.theme, it.count)
        case Lesson():
            work.set_lesson(classroom, it.lesson)
        case Position():
            work.set_position(classroom, Variant.parse(it.variant), it.position, it.title)
        case Unset():
            classroom.assignments.filter(pk=it.assignment).delete()
        case Disband():
            members.close_class(classroom, it.fate)
    return json_response(Taught(games=games))


def _address(classroom: Classroom) -> ClassAddress:
    return {"code": classroom.code, "url": classroom.get_absolute_url()}
