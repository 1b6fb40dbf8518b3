"""The one reader of positions as people paste and save them. See docs/positions.md."""

from games.rules.reading.errors import ColumnsFromZeroError, ImpossibleGridError, UnreadableError
from games.rules.reading.reader import MAX_BYTES, read_each, read_position
from games.rules.reading.result import Entry, Reading, Title

__all__ = [
    "MAX_BYTES",
    "ColumnsFromZeroError",
    "Entry",
    "ImpossibleGridError",
    "Reading",
    "Title",
    "UnreadableError",
    "read_each",
    "read_position",
]
