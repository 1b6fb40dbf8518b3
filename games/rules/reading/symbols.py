"""The symbols that people draw grids with, and which seat each stands for."""

from collections import Counter
from collections.abc import Iterator
from itertools import permutations

from games.rules.reading.errors import ImpossibleGridError, UnreadableError
from games.rules.reading.result import counted

EMPTY = frozenset("._-0*·•□⬜⬛⚪⚫") | {""}

_DIGITS = "123"
_MARKS = "X×✕❌O⭕◯○△▲🔺TZ"
_COLOURS = "R🔴🟥Y🟡🟨🟠🔵🟦🟢🟩🟣G"
PIECES = frozenset(_DIGITS + _MARKS + _COLOURS)

_STONES = ("⚫", "⚪")


def pieces_among(symbols: set[str]) -> list[str]:
    """The symbols that are pieces, in their usual playing order."""
    if symbols.issuperset(_STONES) and not symbols & PIECES and len(symbols) > 2:
        return list(_STONES)
    pieces = symbols - EMPTY
    if pieces & set(_COLOURS) and not symbols & EMPTY:
        pieces -= set("O◯○")  # Beside colours, a ring is a hole.
    for family in (_DIGITS, _MARKS, _COLOURS):
        if pieces <= set(family):
            if family == _MARKS and "0" in symbols and len(symbols & EMPTY) > 1:
                raise UnreadableError("The grid has 0 among its marks. Is it empty, or an O?")
            return sorted(pieces, key=family.index)
    raise UnreadableError(f"The grid mixes kinds of piece: {', '.join(sorted(pieces))}.")


def playing_orders(pieces: list[str], counts: Counter[str], players: int) -> Iterator[list[str]]:
    """Each order of the pieces that their counts allow, the usual one first."""
    if len(pieces) > players:
        raise ImpossibleGridError(
            f"The grid has {len(pieces)} kinds of piece ({', '.join(pieces)}), but the game has "
            f"{players} players."
        )
    numbered = set(pieces) <= set(_DIGITS)
    total = sum(counts[piece] for piece in pieces)
    due = [len(range(seat, total, players)) for seat in range(players)]
    orders = [tuple(_DIGITS[:players])] if numbered else permutations(pieces)
    fitting = [
        list(order)
        for order in orders
        if [counts[piece] for piece in order] == due[: len(order)] and not any(due[len(order) :])
    ]
    if not fitting:
        found = " and ".join(f"{counts[piece]} of {piece}" for piece in pieces)
        raise ImpossibleGridError(
            f"The grid has {found}. After {counted(total, 'move')} the players would have "
            f"{' and '.join(map(str, due))}{', with 1 moving first' if numbered else ''}."
        )
    # No custom says which colour starts, so a grid that only another order can reach is read so.
    yield from fitting if set(pieces) <= set(_COLOURS) else fitting[:1]
