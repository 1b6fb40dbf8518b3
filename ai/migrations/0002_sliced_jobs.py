from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("ai", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="analysisjob",
            name="sliced",
            field=models.BooleanField(
                db_default=False,
                help_text="Whether it is worked on in slices, while no other sort waits.",
            ),
        ),
    ]
