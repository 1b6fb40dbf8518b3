"""A managed account's sign-in card.

Its password and its link are made from the secret key, so a card can be printed again although
neither is stored.
"""

import secrets
from random import Random

from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.db import transaction
from django.utils.crypto import constant_time_compare, salted_hmac

from lobby.accounts.models import User
from lobby.accounts.passwords import let_go_of_browsers
from lobby.accounts.words import easy_password
from lobby.classes.models import Pupil

# At Django's usual cost, hashing a class's passwords would take ten seconds. Django hashes each
# again at that cost when it is first typed.
_FIRST_ITERATIONS = 20_000


def new_card() -> str:
    return secrets.token_hex(16)


def password_of(card: str) -> str:
    return easy_password(Random(_derived("password", card)))


def hashed_password_of(card: str) -> str:
    hasher = PBKDF2PasswordHasher()
    return hasher.encode(password_of(card), hasher.salt(), _FIRST_ITERATIONS)


def token_of(pupil: Pupil) -> str:
    return f"{pupil.pk}-{_derived('link', pupil.card)[:24]}"


def holder_of(token: str) -> Pupil | None:
    number = token.partition("-")[0]
    if not (number.isascii() and number.isdecimal() and len(number) <= 18):
        return None
    pupil = Pupil.objects.select_related("player__user").filter(pk=number, managed=True).first()
    return pupil if pupil and constant_time_compare(token, token_of(pupil)) else None


def reissue(pupil: Pupil) -> None:
    """The old card stops working, and the new password signs the account out everywhere."""
    pupil.card = new_card()
    hashed = hashed_password_of(pupil.card)
    with transaction.atomic():
        pupil.save(update_fields=["card"])
        User.objects.filter(player=pupil.player_id).update(password=hashed)
        let_go_of_browsers(pupil.player_id)


def _derived(purpose: str, card: str) -> str:
    return salted_hmac(f"card {purpose}", card, algorithm="sha256").hexdigest()
