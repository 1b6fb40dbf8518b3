from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0001_initial'),
    ]

    operations = [
        migrations.AlterModelTable(name='pulse', table='games_pulse'),
        migrations.RenameModel(old_name='Pulse', new_name='LastAlive'),
        migrations.AlterModelOptions(
            name='lastalive',
            options={'verbose_name_plural': 'last alive'},
        ),
        migrations.AddField(
            model_name='chatline',
            name='author_name',
            field=models.CharField(db_default='', max_length=150),
        ),
        migrations.AddField(
            model_name='chatline',
            name='by_guest',
            field=models.BooleanField(db_default=False),
        ),
        migrations.AddField(
            model_name='game',
            name='choices',
            field=models.CharField(blank=True, db_default='', default='', help_text='In its opening.', max_length=9),
        ),
        migrations.AddField(
            model_name='participant',
            name='place',
            field=models.PositiveSmallIntegerField(blank=True, help_text='Where the host listed the seat.', null=True),
        ),
        migrations.AddField(
            model_name='player',
            name='ban_lifted',
            field=models.BooleanField(db_default=False, default=False, help_text='They have yet to dismiss the news.'),
        ),
        migrations.AddField(
            model_name='player',
            name='deleted',
            field=models.BooleanField(db_default=False, default=False, help_text='Only its place in past games is left.'),
        ),
        migrations.AddField(
            model_name='report',
            name='accused_name',
            field=models.TextField(blank=True, db_default=''),
        ),
        migrations.AddField(
            model_name='report',
            name='reporter_name',
            field=models.TextField(blank=True, db_default=''),
        ),
        migrations.AddField(
            model_name='report',
            name='verdict',
            field=models.CharField(blank=True, choices=[('dismiss', 'Dismissed'), ('mute', 'Upheld with a mute'), ('ban', 'Upheld with a ban')], db_default='', max_length=7),
        ),
        migrations.AddField(
            model_name='room',
            name='choices',
            field=models.CharField(blank=True, db_default='', default='', help_text='In its opening.', max_length=9),
        ),
        migrations.AddField(
            model_name='room',
            name='closure',
            field=models.CharField(blank=True, choices=[('cancelled', 'Cancelled'), ('expired', 'Expired'), ('operator', 'Operator')], db_default='', default='', help_text='Why it was closed, if that is known.', max_length=9),
        ),
        migrations.AddField(
            model_name='room',
            name='policy',
            field=models.TextField(db_default='{}', help_text='A `games.policy.Policy`, in JSON.'),
        ),
        migrations.AddField(
            model_name='room',
            name='rotate',
            field=models.BooleanField(db_default=True, help_text='The next player starts each rematch.'),
        ),
        migrations.AddField(
            model_name='room',
            name='source',
            field=models.CharField(db_default='direct', help_text='What made the room.', max_length=24),
        ),
        migrations.AddField(
            model_name='room',
            name='swap',
            field=models.CharField(blank=True, db_default='', default='', help_text='pie or swap2.', max_length=5),
        ),
        migrations.AddField(
            model_name='seat',
            name='place',
            field=models.PositiveSmallIntegerField(blank=True, help_text='Where the host listed it. A rematch does not change it.', null=True),
        ),
        migrations.AddField(
            model_name='player',
            name='no_chat',
            field=models.BooleanField(db_default=False, default=False, help_text='They neither write chat nor see it.'),
        ),
        migrations.AddField(
            model_name='player',
            name='is_bot',
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name='player',
            name='owner',
            field=models.ForeignKey(blank=True, help_text='Of a bot.', null=True, on_delete=models.PROTECT, related_name='bots', to='games.player'),
        ),
        migrations.AddField(
            model_name='player',
            name='sheltered',
            field=models.BooleanField(db_default=False, default=False, help_text='Another app decides whom they may play.'),
        ),
        migrations.AddField(
            model_name='sitesettings',
            name='classes',
            field=models.BooleanField(db_default=True, default=True, help_text='People may make classes.'),
        ),
        migrations.AddField(
            model_name='sitesettings',
            name='tournaments',
            field=models.BooleanField(db_default=True, default=True, help_text='People may make tournaments.'),
        ),
        migrations.AddField(
            model_name='room',
            name='days',
            field=models.PositiveSmallIntegerField(db_default=0, default=0, help_text='For each move, or 0 if this is a live game.'),
        ),
        migrations.AddIndex(
            model_name='room',
            index=models.Index(fields=['status', 'days', 'visibility', '-id'], name='live_rooms'),
        ),
    ]
