"""Keeping a player, and their sockets, in step with their account."""

from allauth.account.signals import password_changed, password_reset
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest

from games.identity import GUEST_KEY, session_guest
from games.models import Player
from games.realtime.broadcast import Close, disconnect
from games.services.players import adopt_guest, player_of, rename
from lobby.accounts.models import User


@receiver(user_logged_in)
def keep_the_guests_games(request: HttpRequest, user: User, **_: object) -> None:
    if guest := session_guest(request):
        adopt_guest(guest, user)
    request.session.pop(GUEST_KEY, None)


@receiver(user_logged_out)
def close_sockets_on_sign_out(request: HttpRequest, user: User | None, **_: object) -> None:
    if user is not None:
        # Django ends the session only after this signal: too late for a quick reconnection.
        request.session.flush()
        disconnect(player_of(user).pk, Close.IDENTITY_CHANGED)


@receiver([password_changed, password_reset])
def close_sockets_on_new_password(user: User, **_: object) -> None:
    disconnect(player_of(user).pk, Close.IDENTITY_CHANGED)


@receiver(post_save, sender=User)
def follow_a_rename(instance: User, raw: bool, **_: object) -> None:
    stale = Player.objects.filter(user=instance).exclude(name=instance.username)
    if not raw and (player := stale.first()):
        rename(player, instance.username)
