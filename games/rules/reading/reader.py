"""One position from a paste or an upload, or each position in a stream."""

import re
from collections.abc import Iterable, Iterator
from io import BufferedIOBase, BytesIO

from games.rules.errors import RulesError
from games.rules.reading.documents import DOCUMENT, read_document
from games.rules.reading.drawing import is_row
from games.rules.reading.errors import UnreadableError
from games.rules.reading.grid import read_grid
from games.rules.reading.kinds import Kind, find_record, not_a_position
from games.rules.reading.lines import LINK, VARIANT, read_line
from games.rules.reading.passages import Cutter
from games.rules.reading.result import Entry, Reading, Title, quoted
from games.rules.reading.text import HEADING, NOT_TEXT, Line, read_lines
from games.rules.variant import Variant

MAX_BYTES = 32_000
MAX_LINES = 1000
"""For `read_position`. A stream may be of any length."""

# Empty cells run together, unless they are the dots after a name.
_CELLS = r"(?![A-Z][a-z]).*(?:[^\w-]{2}|000|__)"
# A move at the start, a literal, three symbols that stand apart, or moves at the end.
_DATA = re.compile(
    r"""^\W*(?:\d|[a-s]\d*\b(?! [a-z]{3}))|\{|\[\s*[-\d\["']"""
    r"|(?<![^\s,;|:])(?:(?:-1|[^\s,;|])[\s,;|]+){2}[^\s,;|](?!\w)|\b[1-9]{4,}\W*$"
)


def read_position(source: str | bytes, variant: Variant, *, from_zero: bool = False) -> Reading:
    """The one position in a text or a file. Raises only `RulesError`.

    The position has another variant if a grid's size, a link or a heading calls for it.
    """
    data = source if isinstance(source, bytes) else source[: MAX_BYTES + 1].encode(errors="replace")
    if len(data) > MAX_BYTES:
        raise UnreadableError(f"That is more than the limit of {MAX_BYTES // 1000} kB.")
    if len(data.splitlines()) > MAX_LINES:
        raise UnreadableError(f"That is more than the limit of {MAX_LINES:,} lines.")
    lines = [line for line in read_lines(BytesIO(data)) if line.number > 0]
    if any(re.search("[\x01-\x08]", line.whole) for line in lines):
        raise UnreadableError(NOT_TEXT)
    headings = (whole if is_title(text) else whole.replace(text, "") for _, text, whole in lines)
    named = VARIANT.search(" ".join(headings))
    cutter = Cutter(Variant.parse(named[0]) if named else variant, from_zero, alone=True)
    titles, found = [], list[Reading]()
    for number, content in _read(lines, cutter):
        if isinstance(content, RulesError):
            raise UnreadableError(f"Line {number}: {content}") if found else content
        if isinstance(content, Title):
            titles.append(content.description)
        elif found:
            raise UnreadableError(f"Line {number} starts a second position. Give one at a time.")
        else:
            found.append(content)
    if not found:
        raise UnreadableError("There is no position here. Write moves, such as 4453, or a grid.")
    game = found[0].position.variant
    return found[0].noting(*titles, f"The game is now {game.title}." if game != variant else "")


def read_each(
    stream: BufferedIOBase, variant: Variant, *, from_zero: bool = False
) -> Iterator[Entry]:
    """Each position of the variant as soon as it has arrived, or why a line holds none."""
    try:
        yield from _read(read_lines(stream), Cutter(variant, from_zero))
    except UnreadableError as error:
        yield Entry(1, error)


def _read(lines: Iterable[Line], cutter: Cutter) -> Iterator[Entry]:
    """Each passage is a title, or goes whole to the one reader of its form."""
    variant, from_zero, alone = cutter
    title, started, scored_run = None, False, 0
    records: list[Entry] = []
    for number, passage in cutter.passages(_until_a_record(lines, cutter, records)):
        if not started and isinstance(passage, str) and is_title(passage):
            problem = UnreadableError(f"{quoted(passage)} is not a list of moves or a grid.")
            title = title or Entry(number, problem)
            yield Entry(number, Title(passage))
            continue
        started = True
        try:
            if isinstance(passage, list):
                reading = read_grid(passage, variant)
            elif DOCUMENT.match(passage):
                reading = read_document(passage, variant, from_zero)
            else:
                reading = read_line(passage, variant, from_zero, scored_run)
            if (game := reading.position.variant) != variant and not alone:
                over = " The game is already over." if reading.position.outcome else ""
                raise UnreadableError(f"This is a position of {game}, not of {variant}.{over}")
        except RulesError as error:
            yield Entry(number, error)
        else:
            scored_run = scored_run + 1 if reading.scored else 0
            yield Entry(number, reading)
    yield from records
    if title and not (started or records):
        yield title


def _until_a_record(lines: Iterable[Line], cutter: Cutter, found: list[Entry]) -> Iterator[Line]:
    """Stop at a game record, whose later lines, such as 7,7,1, would pass for columns."""
    first = True
    for line in lines:
        kind, _ = find_record(line.text, cutter.variant, cutter.from_zero)
        # A link is one bad line, and so are offsets that stand among positions.
        if kind and kind is not Kind.LINK and (first or kind is not Kind.OPENINGS):
            found.append(Entry(line.number, not_a_position(kind)))
            return
        first = first and (not line.text or is_title(line.text))
        yield line


def is_title(text: str) -> bool:
    """Whether a line is plainly prose: it has words, and nothing that could be moves or a row."""
    plain = text.lower().strip(",; \t")
    if len(text) > 400 or LINK.search(text):
        return False
    runs = [run.upper() for run in re.split(r"[\s=*:]", text) if re.match(_CELLS, run)]
    if _DATA.search(plain) or any(is_row(list(run)) for run in runs):
        return bool(VARIANT.fullmatch(plain))
    words = any(set(word) - set("abcdefgxo") for word in re.findall(r"[^\W\d_]{3,}", plain))
    return words and bool(re.search(rf"\w[\s,;]+\S|:$|^\W*{HEADING}\W*$", plain))
