from typing import Any

from django.db import migrations, models
from django.db.models import Case, F, OuterRef, Subquery, TextField, Value, When
from django.db.models.functions import Concat


def copy_names(apps: Any, schema_editor: Any) -> None:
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

    lines = apps.get_model("games", "ChatLine").objects.using(schema_editor.connection.alias)
    lines.update(author_name=of("author", "name"), by_guest=of("author", "is_guest"))
    reports = apps.get_model("games", "Report").objects.using(schema_editor.connection.alias)
    reports.update(accused_name=of("accused", "shown"))
    reports.exclude(reporter=None).update(reporter_name=of("reporter", "shown"))


class Migration(migrations.Migration):
    dependencies = [("games", "0004_player_deleted")]

    operations = [
        migrations.AddField(
            "chatline",
            "author_name",
            models.CharField(db_default="", max_length=150),
        ),
        migrations.AddField("chatline", "by_guest", models.BooleanField(db_default=False)),
        migrations.AddField("report", "accused_name", models.TextField(blank=True, db_default="")),
        migrations.AddField("report", "reporter_name", models.TextField(blank=True, db_default="")),
        migrations.AddField(
            "report",
            "verdict",
            models.CharField(
                blank=True,
                db_default="",
                choices=[
                    ("dismiss", "Dismissed"),
                    ("mute", "Upheld with a mute"),
                    ("ban", "Upheld with a ban"),
                ],
                max_length=7,
            ),
        ),
        migrations.RunPython(copy_names, migrations.RunPython.noop),
    ]
