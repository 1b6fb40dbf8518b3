import unicodedata
from typing import Any

from django.db import migrations, models


def fold_names(apps: Any, schema_editor: Any) -> None:
    users = apps.get_model("accounts", "User").objects.using(schema_editor.connection.alias)
    for pk, name in list(users.values_list("pk", "username")):
        users.filter(pk=pk).update(username_folded=unicodedata.normalize("NFKC", name).casefold())


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial")]

    operations = [
        migrations.AddField(
            "user", "password_reset_at", models.DateTimeField(editable=False, null=True)
        ),
        migrations.AddField(
            "user",
            "replaced_password",
            models.CharField(
                blank=True,
                db_default="",
                editable=False,
                help_text="The hash that staff replaced, kept until the next sign-in to explain a refusal.",
                max_length=128,
            ),
        ),
        migrations.AddField(
            "user",
            "username_folded",
            models.TextField(db_index=True, db_default="", editable=False),
        ),
        migrations.RunPython(fold_names, migrations.RunPython.noop),
    ]
