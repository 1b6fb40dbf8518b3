"""What one variant does differently from another. Nothing else asks which variant it is."""

from dataclasses import dataclass
from typing import ClassVar


@dataclass(frozen=True, slots=True)
class Rule:
    """Freestyle: K or more in a row wins. Another rule is a subclass that overrides a method."""

    name: ClassVar[str] = "freestyle"

    def wins(self, seat: int, length: int, k: int) -> bool:
        """Whether an unbroken line of this length wins for this seat."""
        return length >= k


FREESTYLE = Rule()
