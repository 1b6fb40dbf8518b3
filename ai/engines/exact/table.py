"""The transposition table: a bound on the score of each position searched.

An entry is one word, read and written whole, so threads share a table without a lock:

    | the key's low 48 bits | work: 5 | is a lower bound: 1 | bound + 256: 9 |

The key's other 16 bits are folded into the index, so two keys are never mistaken for each other.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types

from ai.engines.exact.bits import bit_length
from ai.engines.jit import Ints, inlined, intrinsic

INFINITY = 255

_KEY_SHIFT = 15
_KEY_MASK = (1 << 48) - 1
_WORK_SHIFT = 10
_WORK_MASK = 31 << _WORK_SHIFT
_IS_LOWER = 1 << 9
_BOUND_MASK = _IS_LOWER - 1
_BOUND_OFFSET = 256
_SCRAMBLE = 0x2545F4914F6CDD1D
# Endgames are most of the look-ups and are soon forgotten, so they keep to the table's first 2 MB,
# which stays in the processor's cache.
_ENDGAME_EMPTIES = 15
_ENDGAME_ENTRIES = 1 << 18
_MOST_ENTRIES = 1 << 29


def new_table(megabytes: int) -> Ints:
    """An empty table. Even the smallest has the 16 bits of index that keys need."""
    if megabytes < 1 or megabytes.bit_count() != 1:
        raise ValueError(f"A table's size must be a power of two, not {megabytes} MB.")
    return np.zeros(megabytes << 17, dtype=np.int64)


@inlined
def _bucket(table: Ints, key: int, empties: int) -> int:
    """The index of the first of the two entries in which a key may be kept."""
    mixed = ((key & _KEY_MASK) * _SCRAMBLE >> 36) ^ (key >> 48)
    entries = min(len(table), _ENDGAME_ENTRIES if empties <= _ENDGAME_EMPTIES else _MOST_ENTRIES)
    return (mixed << 1) & (entries - 1)


@inlined
def _holds(entry: int, key: int) -> bool:
    return entry >> _KEY_SHIFT == key & _KEY_MASK and entry != 0


@inlined
def look_up(table: Ints, key: int, empties: int) -> tuple[int, int]:
    """The lowest and highest score that the position may have."""
    index = _bucket(table, key, empties)
    first, second = table[index], table[index + 1]
    entry = first if _holds(first, key) else second
    if not _holds(entry, key):
        return -INFINITY, INFINITY
    bound = (entry & _BOUND_MASK) - _BOUND_OFFSET
    return (bound, INFINITY) if entry & _IS_LOWER else (-INFINITY, bound)


@inlined
def store(table: Ints, key: int, empties: int, bound: int, is_lower: bool, nodes: int) -> None:
    """Keep a bound that took `nodes` to prove, in place of the cheaper entry of its bucket."""
    index = _bucket(table, key, empties)
    first, second = table[index], table[index + 1]
    if not _holds(first, key) and (_holds(second, key) or second & _WORK_MASK < first & _WORK_MASK):
        index += 1
    table[index] = (
        (key & _KEY_MASK) << _KEY_SHIFT
        | min(bit_length(nodes), 31) << _WORK_SHIFT
        | (_IS_LOWER if is_lower else 0)
        | bound + _BOUND_OFFSET
    )


@intrinsic
def _prefetch(_typing: Any, table: Any, index: Any) -> Any:
    def build(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        start = context.make_array(table)(context, builder, arguments[0]).data
        address = builder.gep(start, [arguments[1]])
        word = ir.IntType(32)
        signature = ir.FunctionType(ir.VoidType(), [address.type, word, word, word])
        prefetch = builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=signature)
        for_reading, keep_close, as_data = word(0), word(3), word(1)
        builder.call(prefetch, [address, for_reading, keep_close, as_data])
        return context.get_dummy_value()

    return types.void(table, index), build


@inlined
def prefetch(table: Ints, key: int, empties: int) -> None:
    """Start fetching a key's bucket from memory, ahead of `look_up`."""
    _prefetch(table, _bucket(table, key, empties))
