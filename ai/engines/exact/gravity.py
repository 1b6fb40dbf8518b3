"""Null-window negamax on bitboards, for boards with gravity.

The search asks one question, "is the score at least `target`?", and answers with a bound: a result
of `target` or more is a lower bound on the score, and a smaller one is an upper bound.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ai.engines.deadline import must_stop
from ai.engines.exact.bitboard import Shape, mirrored, playable_cells, shape_of, threats_of
from ai.engines.exact.book import BOOK_EMPTIES, Book, book_score
from ai.engines.exact.frontier import ranked, take_best
from ai.engines.exact.ordering import promise
from ai.engines.exact.table import INFINITY, look_up, prefetch, store
from ai.engines.exact.zugzwang import follower_floor
from ai.engines.jit import Ints, inlined, kernel

_MAX_WIDTH = 16
_MAX_DEPTH = 64
# Later positions are rarely met in both reflections, and reflecting them costs more than it saves.
_MIRRORED_PLIES = 10

# One frame for each level of the search: Numba cannot safely cache a recursive function.
_FRAME = np.dtype(
    [(name, np.int64) for name in ("mover", "filled", "best", "untried", "first_node")]
    + [(name, np.int64, _MAX_WIDTH) for name in ("cells", "threats", "ranks")]
)
Frame = Any


@kernel
def search_gravity(
    width: int,
    height: int,
    k: int,
    position: tuple[int, int, int],
    target: int,
    table: Ints,
    book: Book,
    limit: Ints,
    nodes: int,
) -> tuple[int, int]:
    """The bound, or INFINITY if stopped, and the node count carried on from `nodes`.

    `position` is the mover's discs, the filled cells and the number of empty ones.
    """
    stack = np.empty(_MAX_DEPTH, dtype=_FRAME)
    if (width, height, k) == (7, 6, 4):
        # The same search, compiled a second time with Connect Four's masks and shifts as constants.
        return _search(shape_of(7, 6, 4), position, target, table, book, stack, limit, nodes)
    return _search(shape_of(width, height, k), position, target, table, book, stack, limit, nodes)


@inlined
def _search(
    shape: Shape,
    position: tuple[int, int, int],
    target: int,
    table: Ints,
    book: Book,
    stack: NDArray[Frame],
    limit: Ints,
    nodes: int,
) -> tuple[int, int]:
    mover, filled, empties = position
    if threats_of(shape, mover, filled) & playable_cells(shape, filled):
        return (empties + 1) >> 1, nodes + 1
    moves = _safe_moves(shape, filled, threats_of(shape, mover ^ filled, filled))
    if not moves:
        return -(empties >> 1), nodes + 1

    depth = 0
    while not must_stop(limit, nodes):
        frame = stack[depth]
        frame.mover, frame.filled, frame.first_node = mover, filled, nodes
        nodes += 1
        if empties == BOOK_EMPTIES and len(book):
            best, untried = book_score(book, mover, filled), 0
        else:
            best, untried = _expand(shape, frame, moves, empties, target, table)

        while best >= target or not untried:
            key = _key(shape, frame.mover, frame.filled, empties)
            store(table, key, best, best >= target, nodes - frame.first_node)
            if depth == 0:
                return best, nodes
            depth, empties, target = depth - 1, empties + 1, 1 - target
            frame = stack[depth]
            best, untried = max(frame.best, -best), frame.untried

        move = take_best(frame.ranks, untried)
        frame.best, frame.untried = best, untried - 1
        mover, filled = frame.mover ^ frame.filled, frame.filled | frame.cells[move]
        moves = _safe_moves(shape, filled, frame.threats[move])
        depth, empties, target = depth + 1, empties - 1, 1 - target
    return INFINITY, nodes


@inlined
def _expand(
    shape: Shape, frame: Frame, moves: int, empties: int, target: int, table: Ints
) -> tuple[int, int]:
    """Judge every move without search, and list in the frame those that need one.

    The mover cannot win at once, and `moves` are those after which the opponent cannot either.
    Returns the best bound so far, and the length of the list.
    """
    if empties <= 2:
        return 0, 0
    floor, ceiling = -((empties - 2) >> 1), (empties - 1) >> 1
    if floor >= target:
        return floor, 0
    if ceiling < target:
        return ceiling, 0

    mover, opponent = frame.mover, frame.mover ^ frame.filled
    count = 0
    while moves:
        cell = moves & -moves
        moves ^= cell
        filled = frame.filled | cell
        prefetch(table, _key(shape, opponent, filled, empties - 1))
        threats = threats_of(shape, mover | cell, filled)
        if not _safe_moves(shape, filled, threats):
            return ceiling, 0
        floor = follower_floor(shape, mover | cell, filled, threats, empties - 1)
        if floor >= target:
            return floor, 0
        frame.cells[count], frame.threats[count] = cell, threats
        count += 1
    # Every move leaves a safe reply, so the mover's next turn cannot win either.
    if ceiling - 1 < target:
        return ceiling - 1, 0

    best, untried = -INFINITY, 0
    for move in range(count):
        cell = frame.cells[move]
        lower, upper = look_up(table, _key(shape, opponent, frame.filled | cell, empties - 1))
        if -upper >= target:
            return -upper, 0
        if -lower < target:
            best = max(best, -lower)
        else:
            rank = promise(shape, cell, frame.threats[move], empties)
            frame.ranks[untried] = ranked(rank, move)
            untried += 1
    return best, untried


@inlined
def _safe_moves(shape: Shape, filled: int, enemy_threats: int) -> int:
    """The moves after which the opponent cannot win at once."""
    playable = playable_cells(shape, filled)
    forced = playable & enemy_threats
    if forced & (forced - 1):
        return 0
    return (forced if forced else playable) & ~(enemy_threats >> 1)


@inlined
def _key(shape: Shape, mover: int, filled: int, empties: int) -> int:
    """Unique, since in each column the sum fixes both the height and the owners."""
    key = mover + filled
    if shape.width * shape.height - empties <= _MIRRORED_PLIES:
        return min(key, mirrored(shape, key))
    return key
