"""Which usernames are allowed, and which look too much alike."""

import unicodedata
from collections.abc import Callable

from confusable_homoglyphs import confusables
from django.core.exceptions import ValidationError
from django.core.validators import MaxLengthValidator, RegexValidator

MAX_LENGTH = 30
HELP = f"Up to {MAX_LENGTH} letters, digits, _ . and -. It must not look like another name."

_VALIDATORS: list[Callable[[str], None]] = [
    MaxLengthValidator(MAX_LENGTH, f"A username has at most {MAX_LENGTH} characters."),
    RegexValidator(
        r"^\w[\w.-]*\Z",
        "Use letters, digits, _ . and -, with no spaces, and don't begin with . or -.",
    ),
]

# So that nobody can pass for the computer or the site.
RESERVED = ["easy", "medium", "hard", "impossible", "computer", "guest", "inarow"]

_SAME_SHAPE = str.maketrans("i10", "llo")


def validate_username(username: str) -> None:
    for validator in _VALIDATORS:
        validator(username)
    if skeleton(username) in map(skeleton, RESERVED):
        raise ValidationError("That name is reserved. Please pick another.")


def folded(username: str) -> str:
    """A name with its case ignored, in any script."""
    return unicodedata.normalize("NFKC", username).casefold()


def skeleton(username: str) -> str:
    """What a name looks like: equal for `Alice`, `ALICE`, `AIice` and one with a Cyrillic A."""
    latin = "".join(map(_latin_twin, unicodedata.normalize("NFKC", username)))
    return latin.casefold().translate(_SAME_SHAPE).replace("rn", "m")


def _latin_twin(character: str) -> str:
    if character.isascii():
        return character
    for match in confusables.is_confusable(character, greedy=True) or []:
        for twin in match["homoglyphs"]:
            if twin["c"].isascii():
                return str(twin["c"])
    return character
