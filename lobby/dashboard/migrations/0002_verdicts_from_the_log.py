from typing import Any

from django.db import migrations


def read_verdicts(apps: Any, schema_editor: Any) -> None:
    """Each verdict was logged just after its reports were resolved, and a sanction just before."""
    database = schema_editor.connection.alias
    entries = apps.get_model("dashboard", "AuditEntry").objects.using(database).order_by("pk")
    for report in apps.get_model("games", "Report").objects.using(database).exclude(resolved_at=None):
        about = entries.filter(player=report.accused_id)
        verdict = about.filter(
            action__endswith="a report on", detail=report.text, at__gte=report.resolved_at
        ).first()
        if verdict is None:
            continue
        if verdict.action.startswith("dismissed"):
            report.verdict = "dismiss"
        elif sanction := about.filter(pk__lt=verdict.pk, action__in=["muted", "banned"]).last():
            report.verdict = "mute" if sanction.action == "muted" else "ban"
        report.save(update_fields=["verdict"])


class Migration(migrations.Migration):
    dependencies = [("dashboard", "0001_initial"), ("games", "0003_fill_new_columns")]

    operations = [migrations.RunPython(read_verdicts, migrations.RunPython.noop)]
