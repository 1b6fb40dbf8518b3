"""Which move to try first. A cut-off saves most when it comes from the first move."""

from ai.engines.exact.bitboard import Shape
from ai.engines.exact.bits import bit_count, bit_length
from ai.engines.jit import inlined


@inlined
def promise(shape: Shape, cell: int, threats: int, empties: int) -> int:
    """How good a move looks, given the mover's threats after it. Never negative."""
    own_rows = shape.claimed_rows if empties & 1 else ~shape.claimed_rows
    column = (bit_length(cell) - 1) // (shape.height + 1)
    centrality = shape.width - abs(2 * column + 1 - shape.width)
    return 16 * bit_count(threats) + 8 * bit_count(threats & own_rows) + centrality
