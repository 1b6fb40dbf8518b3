"""Guests, their nicknames, and what becomes of them when they sign in."""

import secrets
from typing import TYPE_CHECKING

from django.db import transaction
from django.db.models import F

from games import limits
from games.errors import RefusedError
from games.models import Block, Player, Room, SiteSettings
from games.models.players import NICKNAME_LENGTH
from games.realtime.broadcast import Close, disconnect
from games.services.announcing import announce
from games.text import one_line

if TYPE_CHECKING:
    from django.contrib.auth.base_user import AbstractBaseUser


def player_of(user: "AbstractBaseUser") -> Player:
    defaults = {"name": user.get_username(), "is_guest": False}
    return Player.objects.get_or_create(user_id=user.pk, defaults=defaults)[0]


def require_guests_allowed() -> None:
    if not SiteSettings.current().guests:
        raise RefusedError("guests_off", "This site needs an account to play. Please sign in.")


def create_guest(address: str) -> Player:
    require_guests_allowed()
    limits.NEW_GUESTS.spend(address)
    return Player.objects.create(name=f"Guest {secrets.randbelow(9000) + 1000}")


def read_nickname(typed: str) -> str:
    name = one_line(typed)
    if not 1 <= len(name) <= NICKNAME_LENGTH:
        raise RefusedError("bad_request", f"A nickname has 1 to {NICKNAME_LENGTH} characters.")
    return name


def rename(player: Player, name: str) -> None:
    with transaction.atomic():
        codes = _lock_rooms_of(player)
        player.name = name
        player.save(update_fields=["name"])
        _announce_all(codes)


def adopt_guest(guest: Player, user: "AbstractBaseUser") -> None:
    """Give a guest's seats and games to the account that they have signed up or in to."""
    with transaction.atomic():
        codes = _lock_rooms_of(guest)
        owner = Player.objects.filter(user_id=user.pk).first()
        if owner is None:
            guest.user_id, guest.name, guest.is_guest = user.pk, user.get_username(), False
            guest.save()
        # On a shared computer, a banned guest's games are not the next person's.
        elif not guest.banned:
            _merge(guest, owner)
        _announce_all(codes)


def _merge(guest: Player, owner: Player) -> None:
    guest.seats.update(player=owner)
    guest.played.update(player=owner)
    guest.hosted.update(host=owner)
    guest.chat.update(author=owner)
    guest.reports.update(accused=owner)
    guest.reports_made.update(reporter=owner)
    pairs = [(owner.pk, block.blocked_id) for block in guest.blocks.all()]
    pairs += [(block.blocker_id, owner.pk) for block in guest.blocked_by.all()]
    Block.objects.bulk_create(
        (Block(blocker_id=one, blocked_id=other) for one, other in pairs if one != other),
        ignore_conflicts=True,
    )
    disconnect(guest.pk, Close.IDENTITY_CHANGED)
    guest.delete()


def _lock_rooms_of(player: Player) -> list[str]:
    """Raise the version of each room where the player sits; return those that are being seen."""
    rooms = Room.objects.filter(pk__in=player.seats.values("room"))
    rooms.update(version=F("version") + 1)
    return list(rooms.filter(presence__isnull=False).values_list("code", flat=True).distinct())


def _announce_all(codes: list[str]) -> None:
    for code in codes:
        announce(code)
