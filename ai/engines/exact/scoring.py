"""Exact scores, pinned down by a series of yes-or-no searches."""

from collections.abc import Iterable, Iterator

from ai.engines.deadline import Deadline
from ai.engines.exact.solver import Solver
from ai.engines.reach import fits_bitboard
from games.rules import Position

# Enough to read an answer from the table or see a short win, and about the cost of the call.
_GLANCE_NODES = 200
# With more empty cells than this only a short win can be proven, so look for nothing else.
_OPEN_BOARD = 30
_SHORT_WIN = 4


class OutOfTimeError(Exception):
    """The deadline passed, or was cancelled, before the proof was finished."""


class Bracket:
    """A position, and the range in which its score is so far known to lie."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.empties = position.variant.size - position.ply
        self.low, self.high = -(self.empties // 2), (self.empties + 1) // 2
        if position.outcome is not None:
            lost = position.outcome.winner is not None
            self.low = self.high = -((self.empties + 2) // 2) if lost else 0

    @property
    def exact(self) -> bool:
        return self.low == self.high

    @property
    def outcome(self) -> int | None:
        """1 for a win, 0 for a draw, -1 for a loss, or None while more than one is possible."""
        if self.low > 0:
            return 1
        if self.high < 0:
            return -1
        return 0 if self.exact else None


class Scorer:
    """One caller's searches, under one deadline. Each raises `OutOfTimeError` when it passes."""

    def __init__(self, solver: Solver, deadline: Deadline | None = None) -> None:
        self.solver = solver
        self.deadline = deadline or Deadline()
        self.nodes = 0

    def score(self, position: Position, *, outcome_only: bool = False) -> int:
        bracket = Bracket(position)
        outcome = self.settle_outcome(bracket)
        if outcome_only:
            return outcome
        while not bracket.exact:
            self.reaches(bracket, self.next_target(bracket))
        return bracket.low

    def move_scores(self, position: Position, *, outcome_only: bool = False) -> dict[str, int]:
        return {
            move: -self.score(position.play(move), outcome_only=outcome_only)
            for move in position.legal_moves()
        }

    def best_line(self, position: Position) -> tuple[str, ...]:
        line, score = [], self.score(position)
        while position.outcome is None:
            line.append(self.first_reaching(replies(position), score))
            position, score = position.play(line[-1]), -score
        return tuple(line)

    def settle_outcome(self, bracket: Bracket) -> int:
        targets = self._outcome_targets(bracket)
        while (outcome := bracket.outcome) is None:
            self.reaches(bracket, next(targets))
        return outcome

    def next_target(self, bracket: Bracket) -> int:
        """What to ask next about a position whose outcome is known."""
        return bracket.low + 1 if bracket.low >= 0 else bracket.high

    def reaches(self, bracket: Bracket, target: int) -> bool:
        """Whether the score is at least `target`. The bracket keeps what is learned."""
        if not self._narrow(bracket, target, self.deadline):
            raise OutOfTimeError
        return bracket.low >= target

    def first_reaching(self, options: dict[str, Bracket], target: int) -> str:
        """A move that scores at least `target`, given that one does."""
        if self.deadline.expired:
            raise OutOfTimeError
        # The search that proved the target left its move in the table: look before searching.
        for move, reply in options.items():
            self._narrow(reply, 1 - target, Deadline(nodes=self.nodes + _GLANCE_NODES))
            if -reply.high >= target:
                return move
        return next(move for move, reply in options.items() if not self.reaches(reply, 1 - target))

    def _narrow(self, bracket: Bracket, target: int, deadline: Deadline) -> bool:
        """Move one end of the bracket past `target`. False if the deadline stopped that."""
        if not bracket.low < target <= bracket.high:
            return True
        bound, self.nodes = self.solver.probe(bracket.position, target, deadline.limit, self.nodes)
        if bound is None:
            return False
        if bound >= target:
            bracket.low = bound
        else:
            bracket.high = bound
        return True

    def _outcome_targets(self, bracket: Bracket) -> Iterator[int]:
        """Short wins for either side come first: a search with no horizon can wander past them."""
        fastest_win, fastest_loss = bracket.high, bracket.low
        if fits_bitboard(self.solver.variant):
            horizons: Iterable[int] = (1, _SHORT_WIN)
        else:
            horizons = range(1, 1 + (fastest_win if bracket.empties > _OPEN_BOARD else _SHORT_WIN))
        for moves in horizons:
            yield max(fastest_win - moves + 1, 1)
            yield min(fastest_loss + moves, 0)
        yield 1
        yield 0


def replies(position: Position) -> dict[str, Bracket]:
    """The position after each legal move, from the centre outwards."""
    width, height = position.variant.width, position.variant.height

    def off_centre(cell: int) -> int:
        row, column = divmod(cell, width)
        across = abs(2 * column + 1 - width)
        return across if position.variant.gravity else across + abs(2 * row + 1 - height)

    moves = map(position.variant.move_to, sorted(position.legal_cells(), key=off_centre))
    return {move: Bracket(position.play(move)) for move in moves}
