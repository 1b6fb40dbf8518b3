"""From bytes, however they were saved, to plain numbered lines."""

import codecs
import re
import unicodedata
from collections.abc import Iterator
from io import BufferedIOBase, IncrementalNewlineDecoder
from typing import NamedTuple

MAX_LINE = 4000
"""Characters. A numbered, annotated game that fills 19x19 takes about 3,000."""

_CHUNK = 1 << 16
_MARKED = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u202a-\u202e\u2060\ufe0e\ufe0f\u20e3\xad\x1a]")
_LOOKALIKES = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u2018\u2019\u201c\u201d'", '"')
    | dict.fromkeys("│┃║¦", "|")
)
# A spreadsheet's error, such as #N/A, is no comment. Its empty rows and its sep= line are.
_COMMENT = re.compile(r"""(?:^|\s)(?:#(?!N/A|[A-Z/0]+[!?])|//|```).*|^[\s,;"]+$|^sep=.$""")


class Line(NamedTuple):
    number: int
    text: str
    """Without its comment, invisible characters or outer spaces."""
    comment: str = ""


def read_lines(stream: BufferedIOBase) -> Iterator[Line | None]:
    """Each line as soon as it arrives, and None whenever the stream has no more for now."""
    number, rest = 0, ""
    for text, drained in _decode(stream):
        *whole, rest = (rest + text).split("\n")
        rest = rest[: MAX_LINE + 1]
        for line in whole:
            number += 1
            yield _tidy(number, line)
        if drained and not rest:
            yield None
    if rest:
        yield _tidy(number + 1, rest)


def _decode(stream: BufferedIOBase) -> Iterator[tuple[str, bool]]:
    chunk = stream.read1(_CHUNK)
    while len(chunk) < 4 and b"\n" not in chunk and (more := stream.read1(_CHUNK)):
        chunk += more
    characters = codecs.getincrementaldecoder(_encoding(chunk))("replace")
    decoder = IncrementalNewlineDecoder(characters, translate=True)
    while chunk:
        yield decoder.decode(chunk), len(chunk) < _CHUNK
        chunk = stream.read1(_CHUNK)
    yield decoder.decode(b"", final=True), False


def _encoding(start: bytes) -> str:
    for mark, encoding in _MARKED:
        if start.startswith(mark):
            return encoding
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) * 4 > len(start):
        return "utf-16-le" if odd > even else "utf-16-be"
    try:
        codecs.getincrementaldecoder("utf-8")().decode(start)
    except UnicodeDecodeError:
        return "utf-8" if start.startswith(codecs.BOM_UTF8) else "cp1252"
    return "utf-8"


def _tidy(number: int, raw: str) -> Line:
    if len(raw) > MAX_LINE:
        return Line(number, raw[: MAX_LINE + 1])
    text = unicodedata.normalize("NFKC", _INVISIBLE.sub("", raw)).translate(_LOOKALIKES)
    comment = _COMMENT.search(text)
    if comment is None:
        return Line(number, text.strip())
    return Line(number, text[: comment.start()].strip(), comment[0])
