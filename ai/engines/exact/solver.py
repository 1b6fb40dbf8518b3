"""A variant's table and kernel, and the few solvers that a process keeps warm."""

import threading
from functools import cache, lru_cache

import numpy as np

from ai.engines.deadline import Deadline
from ai.engines.exact.any_board import search_any_board
from ai.engines.exact.bitboard import encode
from ai.engines.exact.book import NO_BOOK, load_book
from ai.engines.exact.geometry import geometry_of
from ai.engines.exact.gravity import search_gravity
from ai.engines.exact.table import INFINITY, new_table
from ai.engines.jit import Ints
from ai.engines.reach import fits_bitboard
from ai.engines.support import refuse_if, solver_refusal
from games.rules import CONNECT4, Position, Variant

LARGE_TABLE_MB = 64
SMALL_TABLE_MB = 16
WARM_SMALL_TABLES = 3

_sharing = threading.Lock()


class Solver:
    """What is known about one variant. Any number of threads may search with it at once."""

    def __init__(
        self, variant: Variant, *, megabytes: int = LARGE_TABLE_MB, book: bool = True
    ) -> None:
        refuse_if(solver_refusal(variant))
        self.variant = variant
        self._table = new_table(megabytes)
        self._book = load_book() if book and variant == CONNECT4 else NO_BOOK

    def warm_up(self) -> None:
        """Compile or load the kernel now, so that no deadline pays for it."""
        self.probe(Position.start(self.variant), 1, Deadline(nodes=0).limit, 0)

    def clear(self) -> None:
        self._table.fill(0)

    def probe(
        self, position: Position, target: int, limit: Ints, nodes: int
    ) -> tuple[int | None, int]:
        """Bound an unfinished position's score: from below if it reaches `target`, else from above.

        Returns the bound, or None if `limit` stopped the search, and the count `nodes` carried on.
        """
        variant = self.variant
        # The kernels check no index, so they must never see another variant's cells.
        if position.variant != variant or position.outcome is not None:
            raise ValueError(f"This solver takes unfinished positions of {variant}.")
        if fits_bitboard(variant):
            shape = variant.width, variant.height, variant.k
            state = (*encode(position), variant.size - position.ply)
            bound, nodes = search_gravity(
                *shape, state, target, self._table, self._book, limit, nodes
            )
        else:
            history = np.array(position.history, dtype=np.int64)
            bound, nodes = search_any_board(
                geometry_of(variant), history, target, self._table, limit, nodes
            )
        return None if bound == INFINITY else bound, nodes


def shared_solver(variant: Variant) -> Solver:
    """The process's warm solver. Connect Four's stays; others make way for more recent ones."""
    with _sharing:
        if variant == CONNECT4:
            return _kept_solver(variant)
        return _recent_solver(variant, megabytes=SMALL_TABLE_MB)


_kept_solver = cache(Solver)
_recent_solver = lru_cache(maxsize=WARM_SMALL_TABLES)(Solver)
