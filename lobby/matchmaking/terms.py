"""What two people agree to play, whether they meet in a pool or by a challenge."""

from dataclasses import dataclass
from typing import Any

from games.errors import Code, RefusedError
from games.models import Room
from games.rules import BIG_FOUR, CONNECT4, GOMOKU, TICTACTOE, RulesError, Variant
from games.services.seating import RATED_VARIANTS, Clock
from lobby.models.matchmaking import StoredTerms


@dataclass(frozen=True, slots=True)
class Terms:
    variant: Variant
    clock: Clock | None
    rated: bool = False

    @classmethod
    def read(cls, variant: str, clock: Clock | None, rated: bool) -> "Terms":
        try:
            terms = cls(Variant.parse(variant), clock, rated)
        except RulesError as error:
            raise RefusedError(Code.BAD_REQUEST, str(error)) from None
        if terms.variant.players != 2:
            raise RefusedError(
                Code.BAD_REQUEST, "For three players, open a room and share its link."
            )
        if rated and not terms.ratable:
            raise RefusedError(Code.NOT_RATABLE, f"{terms.variant.title} is not rated.")
        return terms

    @classmethod
    def of(cls, row: StoredTerms | Room) -> "Terms":
        clock = Clock(row.clock_initial, row.clock_increment) if row.clock_initial else None
        return cls(Variant.parse(row.variant), clock, row.rated)

    @property
    def ratable(self) -> bool:
        return self.variant in RATED_VARIANTS

    def columns(self) -> dict[str, Any]:
        return {
            "variant": str(self.variant),
            "clock_initial": self.clock and self.clock.initial,
            "clock_increment": self.clock.increment if self.clock else 0,
            "rated": self.rated,
        }

    def describe(self) -> dict[str, Any]:
        return {
            "variant": str(self.variant),
            "title": self.variant.title,
            "clock": self.clock,
            "rated": self.rated,
        }


# Few, because each further pool thins out the people in the others.
QUICK_PLAY = (
    Terms(CONNECT4, Clock(60)),
    Terms(CONNECT4, Clock(180, 2)),
    Terms(CONNECT4, Clock(600)),
    Terms(BIG_FOUR, Clock(180, 2)),
    Terms(GOMOKU, Clock(300, 3)),
    Terms(TICTACTOE, Clock(60)),
)
