"""What becomes of the rows that point at a player, when the player is merged or deleted.

Each app says so for its own models, in a module named `player_rows`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from django.db.models import ForeignObjectRel, Model, QuerySet
from django.utils.module_loading import autodiscover_modules

from games.models import Player

DELETED_NAME = "Deleted player"

Rows = QuerySet[Any]


@dataclass(frozen=True, slots=True)
class Merge:
    """A guest's games are passing to an account that already has a player."""

    guest: Player
    owner: Player
    shared_rooms: frozenset[int]
    """Where the two have met. These stay the guest's, or the owner would hold both sides."""


@dataclass(frozen=True, slots=True)
class Rule:
    model: type[Model]
    field: str
    on_merge: Callable[[Rows, Merge], object]
    on_delete: Callable[[Rows], object]

    def rows_of(self, player: Player) -> Rows:
        return self.model._base_manager.filter(**{self.field: player})


_rules: list[Rule] = []


def register(
    model: type[Model],
    field: str,
    *,
    on_merge: Callable[[Rows, Merge], object],
    on_delete: Callable[[Rows], object],
) -> None:
    """Each function is given the rows whose `field` is the player, inside a transaction."""
    _rules.append(Rule(model, field, on_merge, on_delete))


def keep(rows: Rows, merge: Merge | None = None) -> None:
    """Leave the rows with the guest, or with what is left of a deleted account."""


def delete(rows: Rows, merge: Merge | None = None) -> None:
    rows.delete()


@cache
def rules() -> list[Rule]:
    autodiscover_modules("player_rows")
    return _rules


def player_relations() -> list[ForeignObjectRel]:
    """Every foreign key to a player, those with no reverse name included."""
    return [
        field
        for field in Player._meta.get_fields(include_hidden=True)
        if isinstance(field, ForeignObjectRel) and not field.many_to_many
    ]
