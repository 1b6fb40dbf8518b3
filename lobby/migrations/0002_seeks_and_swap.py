import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0001_initial'),
        ('lobby', '0001_initial'),
    ]

    operations = [
        migrations.AlterModelTable(name='search', table='lobby_search'),
        migrations.RenameModel(old_name='Search', new_name='Seek'),
        migrations.AlterModelOptions(
            name='seek',
            options={},
        ),
        migrations.AddField(
            model_name='challenge',
            name='swap',
            field=models.CharField(blank=True, db_default='', default='', help_text='pie or swap2.', max_length=5),
        ),
        migrations.AddField(
            model_name='seek',
            name='swap',
            field=models.CharField(blank=True, db_default='', default='', help_text='pie or swap2.', max_length=5),
        ),
        migrations.AlterField(
            model_name='seek',
            name='player',
            field=models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='seek', to='games.player'),
        ),
        migrations.AlterField(
            model_name='seek',
            name='seen_at',
            field=models.FloatField(help_text='When its server last renewed it.'),
        ),
        migrations.CreateModel(
            name='Follow',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('followed', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='followed_by', to='games.player')),
                ('follower', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='follows', to='games.player')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('follower', 'followed'), name='one_follow')],
            },
        ),
    ]
