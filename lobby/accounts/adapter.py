from allauth.account.adapter import DefaultAccountAdapter
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from games.models import SiteSettings
from lobby.accounts.models import User
from lobby.accounts.usernames import RESERVED, skeleton


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return SiteSettings.current().signups

    def clean_username(self, username: str, shallow: bool = False) -> str:
        username = User.normalize_username(username)
        super().clean_username(username, shallow=True)
        if skeleton(username) in map(skeleton, RESERVED):
            raise ValidationError("That name is reserved. Please pick another.")
        if not shallow:
            User(username=username).refuse_lookalike()
        return username
