from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.core.exceptions import ValidationError
from django.db import IntegrityError
from django.http import HttpRequest

from games.errors import RefusedError
from games.models import SiteSettings
from lobby.accounts.models import User
from lobby.accounts.usernames import RESERVED, skeleton


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return SiteSettings.current().signups

    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> Any:
        # Hashing the password leaves time for someone else to take the name.
        try:
            return super().save_user(request, user, form, commit)
        except IntegrityError:
            raise RefusedError(
                "bad_request", "That name has just been taken. If that was you, sign in."
            ) from None

    def clean_username(self, username: str, shallow: bool = False) -> str:
        username = User.normalize_username(username)
        super().clean_username(username, shallow=True)
        if skeleton(username) in map(skeleton, RESERVED):
            raise ValidationError("That name is reserved. Please pick another.")
        if not shallow:
            User(username=username).refuse_lookalike()
        return username
