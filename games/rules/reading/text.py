"""From bytes, however they were saved, to plain numbered lines."""

import codecs
import re
import unicodedata
from collections.abc import Iterator
from io import BufferedIOBase, IncrementalNewlineDecoder
from typing import NamedTuple

from ftfy import guess_bytes

from games.rules.reading.errors import UnreadableError

NOT_TEXT = "That is not plain text. Pictures and documents cannot be read."
MAX_LINE = 4000
"""Characters. A numbered, annotated game that fills 19x19 takes about 3,000."""
MAX_DOCUMENT = 1_000_000
PUNCTUATION = str.maketrans("[]()\"':,;", " " * 9)
STRING = re.compile(r'"(?:\\.|[^"\\])*"?')

_CHUNK = 1 << 16
_HEADINGS = ("move", "position", "pos", "game", "board", "grid", "opening", "puzzle", "sequence")
_INVISIBLE = "\0\x1a\xad\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\u20e3"
_PLAIN = str.maketrans(
    "\u2010\u2012\u2013\u2014\u2212\u2018\u2019\u201c\u201d│┃║¦",
    "-----''''||||",
    _INVISIBLE + "\ufe0e\ufe0f\ufeff",
)
# A spreadsheet's sep= line is a comment. Its #N/A is not, nor is a # in a string.
_COMMENT = re.compile(rf"({STRING.pattern})|^sep=.$|(?:^|\s)(?:#(?!N/A|[A-Z/0]+[!?])|//|```).*")


class Line(NamedTuple):
    number: int
    text: str = ""
    """Without its caption, comment or outer spaces. Empty for a spreadsheet's empty row."""
    drawn: str = ""
    """With its outer spaces, which may be cells."""
    comment: str = ""


PAUSE, MORE = Line(0), Line(-1)


def read_text(stream: BufferedIOBase) -> Iterator[tuple[str, bool]]:
    """The text as it arrives, in pieces, each with whether more is known to be waiting."""
    chunk = stream.read1(_CHUNK)
    # ftfy takes no stream, so it is shown the first whole lines, in an even number of bytes.
    while not chunk.endswith((b"\n", b"\r", b"\n\0", b"\r\0")) and len(chunk) < 2 * _CHUNK:
        if not (more := stream.read1(1)):
            break
        chunk += more
    try:
        _, encoding = guess_bytes(chunk + b"\n" * (2 - len(chunk) % 2))
    except UnicodeError:
        raise UnreadableError(NOT_TEXT) from None
    decoder = IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)("replace"), True)
    while chunk:
        yield decoder.decode(chunk), len(chunk) == _CHUNK
        chunk = stream.read1(_CHUNK)
    yield decoder.decode(b"", final=True), False


def read_lines(stream: BufferedIOBase) -> Iterator[Line]:
    """Each line as soon as it arrives, and before each wait a `PAUSE`, or `MORE` if more is due."""
    number, rest = 1, ""
    for text, waiting in read_text(stream):
        *whole, rest = (rest[: MAX_DOCUMENT + 1] + text).split("\n")
        yield from (tidy(number + index, line) for index, line in enumerate(whole))
        number += len(whole)
        if text:
            yield MORE if rest or waiting else PAUSE
    yield tidy(number, rest)


def tidy(number: int, raw: str) -> Line:
    whole = unicodedata.normalize("NFKC", raw).translate(_PLAIN)
    kept = _COMMENT.sub(r"\1", whole)
    drawn = _without_caption(kept)
    return Line(number, drawn.strip() if drawn.strip(',;" \t') else "", drawn, whole[len(kept) :])


def is_heading(text: str) -> bool:
    word = text.lower().strip().rstrip("0123456789 ")
    return word in _HEADINGS or word.removesuffix("s") in _HEADINGS


def _without_caption(text: str) -> str:
    """What follows `Game 2:` or `state =`."""
    for sign in ":=":
        caption, _, rest = text.partition(sign)
        assigned = sign == "=" and caption.strip().isidentifier() and "[" in rest
        if rest.strip() and (assigned or is_heading(caption)):
            return rest
    return text
