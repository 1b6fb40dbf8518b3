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
MAX_DOCUMENT = 1_000_000
HEADING = r"(?:moves?|positions?|pos|games?|boards?|grid|openings?|puzzles?|sequence)"
STRING = r'"(?:\\.|[^"\\])*"?'

_CHUNK = 1 << 16
_ENDING = re.compile(rb"[\r\n]\0?\Z")
_INVISIBLE = re.compile("[\0\ufeff\u200b-\u200f\u202a-\u202e\u2060\ufe0e\ufe0f\u20e3\xad\x1a]")
_LOOKALIKES = str.maketrans(
    "\u2010\u2012\u2013\u2014\u2212\u2018\u2019\u201c\u201d│┃║¦", "-----''''||||"
)
_CAPTION = re.compile(rf"^\s*(?:{HEADING}(?: ?\d{{1,4}})?\s*[:=]|\w+ =(?=.*\[))\s*(?=\S)", re.I)
# A spreadsheet's empty rows and its sep= line are comments. Its #N/A is not, nor a # in a string.
_COMMENT = re.compile(
    rf"""^[\s,;"]+$|^sep=.$|({STRING})|(?:^|\s)(?:#(?!N/A|[A-Z/0]+[!?])|//|```).*"""
)


class Line(NamedTuple):
    number: int
    text: str
    """Without its caption, comment, invisible characters or outer spaces."""
    whole: str = ""


PAUSE, MORE = Line(0, ""), Line(-1, "")


def read_text(stream: BufferedIOBase) -> Iterator[tuple[str, bool]]:
    """The text as it arrives, in pieces, each with whether more is known to be waiting."""
    chunk = stream.read1(_CHUNK)
    # ftfy needs whole characters, so it is shown whole lines, in an even number of bytes.
    while not _ENDING.search(chunk[-2:]) and len(chunk) < 2 * _CHUNK and (more := stream.read1(1)):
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
    """Each line as soon as it arrives, and before each wait, whether `MORE` is on its way."""
    number, rest = 1, ""
    for text, waiting in read_text(stream):
        *whole, rest = (rest[: MAX_DOCUMENT + 1] + text).split("\n")
        yield from (tidy(number + index, line) for index, line in enumerate(whole))
        number += len(whole)
        if text:
            yield MORE if rest or waiting else PAUSE
    yield tidy(number, rest)


def tidy(number: int, raw: str) -> Line:
    whole = unicodedata.normalize("NFKC", _INVISIBLE.sub("", raw)).translate(_LOOKALIKES)
    return Line(number, _CAPTION.sub("", _COMMENT.sub(r"\1", whole)).strip(), whole)
