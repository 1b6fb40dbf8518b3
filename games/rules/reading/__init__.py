"""The one reader of positions as people paste and save them. docs/positions.md lists the forms.

>>> from games.rules import CONNECT4
>>> read_position("1. d1 d2 2. e1 c1", CONNECT4).position.moves
['4', '4', '5', '3']
"""

from games.rules.reading.errors import ColumnsFromZeroError, ImpossibleGridError, UnreadableError
from games.rules.reading.reader import MAX_BYTES, Entry, Title, read_each, read_position
from games.rules.reading.result import Reading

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
