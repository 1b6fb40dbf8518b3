"""Null-window negamax that counts the pieces in each line, so it suits any board.

It answers as the search in `gravity` does. Asking for a score is asking whether one player, the
attacker, wins within some number of moves, so only the lines that can be filled by then matter.
"""

from typing import NamedTuple

import numpy as np

from ai.engines.deadline import must_stop
from ai.engines.exact.frontier import ranked, take_best
from ai.engines.exact.geometry import Geometry
from ai.engines.exact.table import INFINITY, look_up, store
from ai.engines.jit import Ints, inlined, kernel

_CELL, _BEST, _UNTRIED, _FIRST_NODE = range(4)


class Board(NamedTuple):
    owners: Ints
    """For each cell: 0 if empty, otherwise its owner's seat plus 1."""
    counts: Ints
    """For each line, the pieces that each seat has in it."""
    keys: Ints
    """The key of each reflection or rotation."""
    weights: Ints
    """Scratch: for each cell, the worth of the open lines through it."""


@kernel
def search_any_board(
    geometry: Geometry, history: Ints, target: int, table: Ints, limit: Ints, nodes: int
) -> tuple[int, int]:
    """The bound, or INFINITY if stopped, and the node count carried on from `nodes`."""
    size, images = geometry.digits.shape
    board = Board(
        np.zeros(size, dtype=np.int64),
        np.zeros((len(geometry.lines), 2), dtype=np.int64),
        np.zeros(images, dtype=np.int64),
        np.zeros(size, dtype=np.int64),
    )
    stack = np.empty((size + 1, 4), dtype=np.int64)
    ranks = np.empty((size + 1, size), dtype=np.int64)
    return _search(geometry, board, history, target, table, stack, ranks, limit, nodes)


@inlined
def _search(
    geometry: Geometry,
    board: Board,
    history: Ints,
    target: int,
    table: Ints,
    stack: Ints,
    ranks: Ints,
    limit: Ints,
    nodes: int,
) -> tuple[int, int]:
    for ply in range(len(history)):
        _change(geometry, board, history[ply], ply & 1, 1)
    ply, size = len(history), len(board.owners)
    while not must_stop(limit, nodes):
        stack[ply, _FIRST_NODE] = nodes
        nodes += 1
        lower, upper = look_up(table, _key(board), size - ply)
        known = lower >= target or upper < target
        if known:
            best, untried = lower if lower >= target else upper, 0
        else:
            best, untried = _expand(geometry, board, ply, target, ranks[ply])

        while best >= target or not untried:
            if not known:
                work = nodes - stack[ply, _FIRST_NODE]
                store(table, _key(board), size - ply, best, best >= target, work)
            if ply == len(history):
                return best, nodes
            ply, target, known = ply - 1, 1 - target, False
            _change(geometry, board, stack[ply, _CELL], ply & 1, -1)
            best, untried = max(stack[ply, _BEST], -best), stack[ply, _UNTRIED]

        cell = take_best(ranks[ply], untried)
        stack[ply, _CELL], stack[ply, _BEST], stack[ply, _UNTRIED] = cell, best, untried - 1
        _change(geometry, board, cell, ply & 1, 1)
        ply, target = ply + 1, 1 - target
    return INFINITY, nodes


@inlined
def _expand(
    geometry: Geometry, board: Board, ply: int, target: int, ranks: Ints
) -> tuple[int, int]:
    """Settle a position without search, or list its moves. Returns a bound and their number."""
    k, size, seat = geometry.lines.shape[1], len(board.owners), ply & 1
    empties = size - ply
    if empties == 0:
        return 0, 0
    attacking = target > 0
    own_turns = ((empties + 1) >> 1) - target + 1 if attacking else (empties >> 1) + target
    enemy_turns = own_turns - 1 if attacking else own_turns

    board.weights[:] = 0
    danger, forced, outflanked = 0, -1, False
    for line in range(len(board.counts)):
        own, enemy = board.counts[line, seat], board.counts[line, 1 - seat]
        if own and enemy:
            continue
        if own + enemy == k - 1:
            gap = _playable_gap(geometry, board, line)
            if gap >= 0 and own:
                return (empties + 1) >> 1, 0
            if gap >= 0:
                outflanked |= forced >= 0 and forced != gap
                forced = gap
        own_worth = 1 << own if not enemy and k - own <= own_turns else 0
        enemy_worth = 1 << enemy if not own and k - enemy <= enemy_turns else 0
        danger += own_worth if attacking else enemy_worth
        for index in range(k):
            board.weights[geometry.lines[line, index]] += own_worth + enemy_worth
    if outflanked:
        return -(empties >> 1), 0

    # Erdős and Selfridge: a line is worth 2^-(its empty cells), a move at most doubles the worth of
    # the lines through it, and a defender who always takes the weightiest cell removes at least
    # as much as the attacker then adds. So a sum under 1, on the defender's turn, never reaches the
    # 1 of a full line. Gravity denies the defender that choice, and leaves only "no line is open".
    gravity = geometry.support[size - 1] >= 0
    if danger < (1 if gravity else 1 << (k - 1 if attacking else k)):
        return target - 1 if attacking else target, 0

    if forced >= 0:
        ranks[0] = ranked(0, forced)
        return target - 1, 1
    count = 0
    for cell in range(size):
        # Without gravity a piece never hurts its owner, so a cell on no open line is no better
        # than any other. With gravity it may be the only move that does no harm.
        if _is_playable(geometry, board, cell) and (gravity or board.weights[cell]):
            ranks[count] = ranked(board.weights[cell], cell)
            count += 1
    return target - 1, count


@inlined
def _is_playable(geometry: Geometry, board: Board, cell: int) -> bool:
    support = geometry.support[cell]
    return bool(board.owners[cell] == 0 and (support < 0 or board.owners[support] != 0))


@inlined
def _playable_gap(geometry: Geometry, board: Board, line: int) -> int:
    for cell in geometry.lines[line]:
        if _is_playable(geometry, board, cell):
            return int(cell)
    return -1


@inlined
def _change(geometry: Geometry, board: Board, cell: int, seat: int, pieces: int) -> None:
    """Put a piece on a cell (`pieces` is 1), or take it back (-1)."""
    board.owners[cell] += pieces * (seat + 1)
    for line in geometry.crossing[cell]:
        if line < 0:
            break
        board.counts[line, seat] += pieces
    for image in range(len(board.keys)):
        board.keys[image] += pieces * (seat + 1) * geometry.digits[cell, image]


@inlined
def _key(board: Board) -> int:
    key = board.keys[0]
    for other in board.keys:
        key = min(key, other)
    return int(key)
