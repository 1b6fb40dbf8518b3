"""What the rules say about a position, for pages that hold no rules of their own."""

from typing import Any

from ai.engines.search.scoring import windows
from games.rules import Position
from games.selectors.snapshots import fouls_in, result_on_board


def facts_of(position: Position) -> dict[str, Any]:
    variant = position.variant
    return {
        "variant": str(variant),
        "title": variant.title,
        "moves": position.moves,
        "seat": position.seat,
        **fouls_in(position),
        "legal": position.legal_moves(),
        "threats": [
            {"cell": variant.square(cell), "seat": seat} for cell, seat in _threats(position)
        ],
        "result": result_on_board(position),
    }


def _threats(position: Position) -> list[tuple[int, int]]:
    """Each empty cell that would complete a line, and for whom, playable yet or not."""
    if position.outcome is not None:
        return []
    found = set()
    for window in windows(position.variant):
        pieces = position.board[window.start : window.stop : window.step]
        if pieces.count(0) == 1 and len(set(pieces)) == 2:
            found.add((window[pieces.index(0)], max(pieces) - 1))
    return sorted(found)
