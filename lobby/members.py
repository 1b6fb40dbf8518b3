"""Finding a registered player by name, and what becomes of one who deletes their account."""

from django.db import transaction

from games.broadcast import Close, disconnect
from games.errors import Code, RefusedError
from games.models import Player
from games.relations import DELETED_NAME, rules
from games.services.moderation import leave_all_rooms
from games.services.players import player_of, rename
from games.text import one_line
from lobby.accounts.models import User
from lobby.accounts.usernames import MAX_LENGTH, skeleton


def find_member(typed: str) -> Player:
    """No two usernames look alike, so a name in the wrong case still means one person.

    A deactivated account is found too, since its games and ratings still link to its profile.
    """
    name = one_line(typed).removeprefix("@")[: 5 * MAX_LENGTH]
    user = User.named(name) or User.objects.filter(username_skeleton=skeleton(name)).first()
    if user is None:
        raise RefusedError(Code.NOT_FOUND, f"There is no player called “{name[:MAX_LENGTH]}”.")
    player = player_of(user)
    player.user = user  # Spares the caller a query.
    return player


def delete_account(user: User) -> None:
    # One room at a time, before the transaction that would otherwise hold them all.
    leave_all_rooms(player_of(user))
    user.delete()


def anonymise(player: Player) -> None:
    """Leave only a nameless seat in the games played, so that opponents' histories stay whole."""
    with transaction.atomic():
        leave_all_rooms(player)
        # Marked as a guest, so that its name is not linked to a profile.
        player.is_guest = player.deleted = True
        player.owner = None
        player.save(update_fields=["is_guest", "deleted", "owner"])
        rename(player, DELETED_NAME)
        for rule in rules():
            rule.on_delete(rule.rows_of(player))
        disconnect(player.pk, Close.IDENTITY_CHANGED)
