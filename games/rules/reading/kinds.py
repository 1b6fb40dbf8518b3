"""Telling a game record, which `games.rules.records` reads, from a position."""

import re
from enum import StrEnum

from games.rules.reading.errors import UnreadableError
from games.rules.variant import Variant


class Kind(StrEnum):
    PSQ = "a Piskvork .psq record"
    SGF = "an SGF record"
    RENJUNET = "RenjuNet’s XML"
    PLAYOK = "a PlayOK record"
    LINK = "a link to a gomoku game"
    OPENINGS = "a list of openings"


_PAIR = r"[-+]?[0-9]{1,2},[-+]?[0-9]{1,2}"
OFFSETS = rf"{_PAIR}(?:[,;]?[ \t]+{_PAIR})*[,;]?"
LINKED_MOVES = r"(?:/#/|[?&]g=gm(?:\+|%2B))(?=[a-zA-Z][0-9])"

_BEGINNINGS = {
    Kind.PSQ: r"(?i:Piskvorky[ \t]+\d+ ?[x×] ?\d+)",
    Kind.SGF: r"\((?:\s{0,80};\s{0,80}[A-Za-z]{1,20}\s{0,80}\[|;(?=\s*(?:$|[;(])))",
    Kind.RENJUNET: r"<(?:\?xml|!DOCTYPE|(?:database|games?)\b)",
    Kind.PLAYOK: r'\[[A-Z][A-Za-z]{2,20} +"'
    r"|1\.(?: *(?:\d\.|[a-z]\d\d?)){4,7} +(?:white|black|--)(?: +(?:\d|--|[a-z]\d)|$)",
    Kind.LINK: rf"(?!#|//)[^\n]{{0,300}}?{LINKED_MOVES}",
    Kind.OPENINGS: rf"{OFFSETS}(?=[ \t\"]*(?:$|#|//))",
}
_RECORD = re.compile(
    r"^[ \t\"'`>]{0,80}(?:[\w ]{1,30}: {1,4})?(?:{})".replace(
        "{}", "|".join(f"(?P<{kind.name}>{start})" for kind, start in _BEGINNINGS.items())
    ),
    re.MULTILINE,
)


def find_record(text: str, variant: Variant, from_zero: bool = False) -> tuple[Kind | None, int]:
    """The kind of the first record in a text, and where it begins."""
    for match in _RECORD.finditer(text):
        kind = Kind[str(match.lastgroup)]
        if kind is not Kind.OPENINGS or not _could_be_columns(match[kind.name], variant, from_zero):
            return kind, match.start(kind.name)
    return None, 0


def not_a_position(kind: Kind) -> UnreadableError:
    return UnreadableError(
        f"This is {kind}. `inarow convert --to moves` turns it into moves, and the analysis board "
        "opens it."
    )


def _could_be_columns(pairs: str, variant: Variant, from_zero: bool) -> bool:
    """With gravity, `4,4, 5,3` is two turns, and `4453,-2` or `4,-2` may be moves and a score."""
    if not variant.gravity:
        return False
    return pairs.count(",") < 2 or not ("-" in pairs or (pairs.startswith("0,0") and not from_zero))
