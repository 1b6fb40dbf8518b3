"""The windows that make up a leaf's score, for the search explorer. Free of Numba."""

from dataclasses import dataclass

from ai.engines.search.scoring import Scoring, algorithm_scoring, windows
from games.rules import Position


@dataclass(frozen=True, slots=True)
class ScoredWindow:
    squares: tuple[str, ...]
    seat: int
    """The only seat with pieces in it."""
    pieces: int
    points: int


@dataclass(frozen=True, slots=True)
class Breakdown:
    windows: tuple[ScoredWindow, ...]
    """Those worth anything, the weightiest first."""
    centre: int

    @property
    def total(self) -> int:
        return self.centre + sum(window.points for window in self.windows)


def break_down(position: Position, seat: int, scoring: Scoring | None = None) -> Breakdown:
    """A position's score from one seat's side: by default, as the tree algorithms score it."""
    variant, board = position.variant, position.board
    scoring = scoring or algorithm_scoring(variant)
    scored = []
    for window in windows(variant):
        owners = [board[cell] - 1 for cell in window if board[cell]]
        if len(set(owners)) != 1:
            continue
        if points := (scoring.own if owners[0] == seat else scoring.theirs)[len(owners)]:
            squares = tuple(map(variant.square, window))
            scored.append(ScoredWindow(squares, owners[0], len(owners), points))
    centre = sum(
        (scoring.own_cell if board[cell] - 1 == seat else scoring.their_cell)[cell]
        for cell in position.history
    )
    return Breakdown(tuple(sorted(scored, key=lambda window: -abs(window.points))), centre)
