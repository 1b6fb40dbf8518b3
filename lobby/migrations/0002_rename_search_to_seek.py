from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("lobby", "0001_initial")]

    operations = [
        migrations.RenameModel("Search", "Seek"),
        migrations.AlterModelOptions("seek", {}),
        migrations.AlterField(
            "seek", "player", models.OneToOneField("games.player", models.CASCADE, related_name="seek")
        ),
        migrations.AlterField(
            "seek", "seen_at", models.FloatField(help_text="When its server last renewed it.")
        ),
    ]
