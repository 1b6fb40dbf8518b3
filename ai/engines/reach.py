"""How far the exact solver reaches, and what its scores mean. Free of Numba, for the site."""

from ai.engines.support import solver_refusal
from games.rules import Position, Variant

# benchmarks/solver_reach.py times every variant that these two admit.
SMALL_BOARD = 25
LARGER_PROVEN = frozenset(map(Variant.parse, ("7x6k4g", "6x5k4g", "5x6k4g", "7x4k4g", "4x7k4g")))


def proven_from_start(variant: Variant) -> bool:
    """Whether the solver proves the outcome of every position within the time of a move."""
    return not solver_refusal(variant) and (variant.size <= SMALL_BOARD or variant in LARGER_PROVEN)


def fits_bitboard(variant: Variant) -> bool:
    """Whether the fast solver applies: it needs gravity, and a spare bit above each column."""
    return variant.gravity and variant.width * (variant.height + 1) <= 64


def worth_solving(position: Position) -> bool:
    """A guess at whether the outcome can be proven within the time of a move."""
    variant = position.variant
    endgame = variant.size - position.ply <= (34 if fits_bitboard(variant) else 26)
    return proven_from_start(variant) or (endgame and not solver_refusal(variant))


def moves_to_end(position: Position, score: int) -> int:
    """The N of "wins in N" or "loses in N": the winner's own moves from here. 0 for a draw."""
    empties = position.variant.size - position.ply
    if score > 0:
        return (empties + 1) // 2 - score + 1
    return empties // 2 + score + 1 if score else 0
