"""Apart from the schema, since PostgreSQL cannot alter a table that has just been updated."""

import json
from itertools import product
from typing import Any

from django.db import migrations
from django.db.models import Case, F, OuterRef, Subquery, TextField, Value, When
from django.db.models.functions import Concat


def mark_deleted_players(apps: Any, editor: Any) -> None:
    players = apps.get_model("games", "Player").objects.using(editor.connection.alias)
    players.filter(name="Deleted player", user=None, is_guest=True).update(deleted=True)


def copy_names(apps: Any, editor: Any) -> None:
    """The names of the time were not stored, so today's are the best that is known."""
    players = apps.get_model("games", "Player").objects.annotate(
        shown=Case(
            When(is_guest=True, then=Concat("name", Value(" (guest)"))),
            default=F("name"),
            output_field=TextField(),
        )
    )

    def of(field: str, column: str) -> Subquery:
        return Subquery(players.filter(pk=OuterRef(field)).values(column))

    lines = apps.get_model("games", "ChatLine").objects.using(editor.connection.alias)
    lines.update(author_name=of("author", "name"), by_guest=of("author", "is_guest"))
    reports = apps.get_model("games", "Report").objects.using(editor.connection.alias)
    reports.update(accused_name=of("accused", "shown"))
    reports.exclude(reporter=None).update(reporter_name=of("reporter", "shown"))


def give_rooms_their_policy(apps: Any, editor: Any) -> None:
    rooms = apps.get_model("games", "Room").objects.using(editor.connection.alias)
    for rated, (visibility, seconds) in product((False, True), (("public", 30), ("private", 60))):
        offers = ["rematch", "draw"] if rated else ["rematch", "draw", "takeback"]
        policy = {"offers": offers, "absence": "forfeit", "first_move_seconds": seconds}
        rooms.filter(rated=rated, visibility=visibility).update(policy=json.dumps(policy))
    rooms.filter(host=None, visibility="public", clock_initial__isnull=False).update(source="pool")


class Migration(migrations.Migration):
    dependencies = [("games", "0002_policy_swap_and_names")]

    operations = [
        migrations.RunPython(fill, migrations.RunPython.noop)
        for fill in (mark_deleted_players, copy_names, give_rooms_their_policy)
    ]
