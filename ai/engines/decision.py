"""What an engine answers with. Free of Numba, so the site can import it."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Decision:
    """A move, and what the engine learned while choosing it."""

    move: str
    note: str
    """Why this move, in a sentence or two for a player."""
    value: float | None = None
    """For the mover: the exact score if `proven`, otherwise the engine's own estimate."""
    proven: bool = False
    depth: int = 0
    nodes: int = 0
    ms: float = 0.0
    line: tuple[str, ...] = ()
    """The moves that the engine expects, beginning with its own."""
