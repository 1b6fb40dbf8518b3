from dataclasses import dataclass

from games.rules.position import Position


@dataclass(frozen=True, slots=True)
class Reading:
    """A position, and how its text was understood."""

    position: Position
    convention: str
    """A phrase such as "4 moves, as columns counted from 1"."""
    notes: tuple[str, ...] = ()
    """A sentence for each thing that was assumed or left out."""
    scored: bool = False
    """Whether scores followed the moves."""

    @property
    def description(self) -> str:
        return " ".join([f"Read {self.convention}.", *self.notes])


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def quoted(text: str) -> str:
    """A short quotation that is safe to print."""
    return repr(text if len(text) <= 40 else text[:39] + "…")
