"""Making a class, and who is in it. Callers have checked that they may."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import Signal

from games import limits
from games.errors import Code, RefusedError
from games.models import Player
from games.services.players import player_of
from games.text import one_line
from lobby.accounts.models import User
from lobby.accounts.usernames import skeleton
from lobby.accounts.words import easy_username
from lobby.classes import cards
from lobby.classes.models import NAME_LENGTH, Classroom, Pupil
from lobby.classes.roster import LONGEST_NAME, told_apart
from lobby.members import delete_account

LARGEST_CLASS = 200
CLASSES_EACH = 20

Fate = Literal["remove", "release"]
"""What becomes of a managed account that leaves its class: deleted, or made an ordinary one."""

leaving = Signal()
"""Players are about to leave. Arguments: `classroom`, and `player_ids`, None if it is closing."""


def create_class(teacher: Player, typed: str) -> Classroom:
    most = limits.scaled(CLASSES_EACH)
    if teacher.classes_taught.count() >= most:
        raise RefusedError(Code.RATE_LIMITED, f"You have {most} classes. Close one first.")
    return Classroom.objects.create(name=_name(typed), teacher=teacher)


def set_rules(classroom: Classroom, **rules: bool) -> None:
    with _locked(classroom):
        Classroom.objects.filter(pk=classroom.pk).update(**rules)
        classroom.refresh_from_db()
        _apply_rules(classroom, Player.objects.filter(pk__in=_managed(classroom).values("player")))


def add_pupils(classroom: Classroom, typed: list[str], size_seen: int) -> list[Pupil]:
    """`size_seen` is the class's size when the list was read, so a repeat makes nobody twice."""
    names = [_name(name, LONGEST_NAME) for name in typed if one_line(name)]
    require_room(classroom, len(names))
    issued = [cards.new_card() for _ in names]
    hashes = list(map(cards.hashed_password_of, issued))
    with _locked(classroom):
        if len(taken := list(classroom.pupils.values_list("name", flat=True))) != size_seen:
            raise RefusedError(Code.STALE_GAME, "The class has changed since that list was read.")
        pupils = [
            classroom.pupils.create(player=_new_account(hashed), name=name, managed=True, card=card)
            for name, card, hashed in zip(told_apart(names, taken), issued, hashes, strict=True)
        ]
        classroom.refresh_from_db()
        _apply_rules(classroom, Player.objects.filter(pk__in=[each.player_id for each in pupils]))
    return pupils


def join_class(classroom: Classroom, player: Player, typed: str) -> None:
    with _locked(classroom):
        if player.pk == classroom.teacher_id or classroom.pupils.filter(player=player).exists():
            return
        if not classroom.open_to_join:
            raise RefusedError(Code.NOT_ALLOWED, "This class is not taking anybody by code.")
        if player.sheltered:
            raise RefusedError(Code.NOT_ALLOWED, "Your account belongs to another class.")
        require_room(classroom, 1)
        taken = list(classroom.pupils.values_list("name", flat=True))
        [name] = told_apart([_name(typed, LONGEST_NAME)], taken)
        classroom.pupils.create(player=player, name=name)


def require_room(classroom: Classroom, more: int) -> None:
    if classroom.pupils.count() + more > LARGEST_CLASS:
        raise RefusedError(Code.ROOM_FULL, f"A class has at most {LARGEST_CLASS} pupils.")


def rename_pupil(pupil: Pupil, typed: str) -> None:
    pupil.name = _name(typed)
    pupil.save(update_fields=["name"])


def let_go(pupil: Pupil, fate: Fate) -> None:
    """An account that joined by code only leaves."""
    leaving.send(Classroom, classroom=pupil.classroom, player_ids={pupil.player_id})
    if pupil.managed and fate == "remove" and pupil.player.user:
        delete_account(pupil.player.user)
    with transaction.atomic():
        if pupil.managed:
            Player.objects.filter(pk=pupil.player_id).update(no_chat=False, sheltered=False)
        Pupil.objects.filter(pk=pupil.pk).delete()


def close_class(classroom: Classroom, fate: Fate) -> None:
    """A pupil at a time, so that moves can come between. If cut short, it can be done again."""
    leaving.send(Classroom, classroom=classroom, player_ids=None)
    for pupil in _managed(classroom).select_related("player__user"):
        let_go(pupil, fate)
    classroom.delete()


@contextmanager
def _locked(classroom: Classroom) -> Iterator[None]:
    with transaction.atomic():
        if not Classroom.objects.select_for_update(no_key=True).filter(pk=classroom.pk).exists():
            raise RefusedError(Code.NOT_FOUND, "That class has been closed.")
        yield


def _managed(classroom: Classroom) -> QuerySet[Pupil]:
    return classroom.pupils.filter(managed=True)


def _apply_rules(classroom: Classroom, players: QuerySet[Player]) -> None:
    players.update(no_chat=not classroom.allow_chat, sheltered=not classroom.allow_strangers)


def _new_account(hashed_password: str) -> Player:
    name = easy_username()
    while User.objects.filter(username_skeleton=skeleton(name)).exists():
        name = easy_username()
    return player_of(User.objects.create(username=name, password=hashed_password))


def _name(typed: str, longest: int = NAME_LENGTH) -> str:
    if not 1 <= len(name := one_line(typed)) <= longest:
        raise RefusedError(Code.BAD_REQUEST, f"A name has 1 to {longest} characters.")
    return name
