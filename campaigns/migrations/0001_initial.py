import django.utils.timezone
import heartbreaker.accounts.models
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
    ]

    operations = [
        migrations.CreateModel(
            name='Allotment',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('stones', models.PositiveIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name='Campaign',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.TextField()),
                ('ruleset', models.JSONField(default=dict)),
                ('seq', models.PositiveBigIntegerField(default=0)),
                ('standalone', models.BooleanField(default=False)),
                ('paused', models.BooleanField(default=False)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('deleted_at', models.DateTimeField(null=True)),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Caption',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('part', models.CharField(max_length=16)),
                ('number', models.PositiveSmallIntegerField(default=0)),
                ('text', models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name='Cast',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('white', 'white'), ('black', 'black'), ('law', 'law'), ('chaos', 'chaos')], max_length=8)),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Conflict',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('title', models.TextField(default='')),
                ('stakes', models.TextField(default='')),
                ('status', models.CharField(choices=[('open', 'Open'), ('closed', 'Closed'), ('void', 'Void')], default='open', max_length=16)),
                ('opened_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('closed_at', models.DateTimeField(null=True)),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Contest',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('stones', models.PositiveIntegerField(default=0)),
                ('burdened', models.BooleanField(default=False)),
                ('standing', models.BooleanField(default=False)),
                ('resolved', models.BooleanField(default=False)),
                ('result', models.CharField(choices=[('open', 'open'), ('won', 'won'), ('lost', 'lost'), ('at_deaths_door', 'at_deaths_door'), ('died', 'died'), ('spared', 'spared'), ('void', 'void')], default='open', max_length=16)),
                ('spared', models.PositiveIntegerField(default=0)),
                ('life_lost', models.PositiveIntegerField(default=0)),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Delivery',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('summary', models.TextField()),
                ('status', models.PositiveSmallIntegerField(null=True)),
                ('problem', models.TextField(default='')),
            ],
            options={
                'ordering': ['-pk'],
            },
        ),
        migrations.CreateModel(
            name='EarlierDraft',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('text', models.JSONField(null=True)),
                ('stones', models.PositiveIntegerField(null=True)),
                ('scene', models.JSONField(null=True)),
                ('place', models.PositiveIntegerField(default=0)),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Encounter',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('category', models.CharField(max_length=24)),
                ('name', models.TextField()),
                ('tag', models.CharField(default='', max_length=16)),
                ('item', models.TextField(default='')),
                ('boxes', models.PositiveIntegerField()),
                ('lapsed', models.BooleanField(default=False)),
                ('played', models.BooleanField(default=False)),
                ('title', models.TextField(default='')),
                ('notes', models.TextField(default='')),
                ('stones', models.PositiveIntegerField(null=True)),
                ('place', models.PositiveIntegerField(default=0)),
                ('revealed', models.BooleanField(default=False)),
                ('prompt', models.CharField(default='', max_length=80)),
                ('passed', models.CharField(default='', max_length=80)),
                ('drafted_text', models.BooleanField(default=False)),
                ('drafted_stones', models.BooleanField(default=False)),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='EncounterLink',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Entry',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('secrecy', models.CharField(choices=[('public', 'Everyone'), ('gm', 'GM only'), ('own', 'Only me')], default='public', max_length=8)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('kind', models.CharField(choices=[('person', 'Person'), ('place', 'Place'), ('thing', 'Thing'), ('note', 'Note')], default='note', max_length=8)),
                ('name', models.TextField()),
                ('portrait', models.CharField(default='', max_length=16)),
                ('deleted_at', models.DateTimeField(null=True)),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Episode',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveSmallIntegerField()),
                ('first', models.PositiveSmallIntegerField()),
                ('second', models.PositiveSmallIntegerField()),
                ('staked', models.PositiveSmallIntegerField(null=True)),
                ('picked', models.PositiveSmallIntegerField(null=True)),
                ('weakness', models.BooleanField(null=True)),
            ],
            options={
                'ordering': ['number'],
            },
        ),
        migrations.CreateModel(
            name='Event',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('seq', models.PositiveBigIntegerField()),
                ('act', models.PositiveBigIntegerField()),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('kind', models.CharField(max_length=48)),
                ('text', models.TextField()),
                ('data', models.JSONField(default=dict)),
                ('audience', models.CharField(choices=[('table', 'Table'), ('gm', 'Gm'), ('actor', 'Actor')], default='table', max_length=8)),
                ('undo', models.CharField(choices=[('nobody', 'Nobody'), ('gm', 'Gm'), ('owner', 'Owner')], default='nobody', max_length=8)),
                ('changes', models.JSONField(default=list)),
                ('undone', models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name='Heel',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('mode', models.CharField(choices=[('two_devices', 'Two Devices'), ('one_device', 'One Device'), ('computer', 'Computer')], default='two_devices', max_length=16)),
                ('easy', models.BooleanField(default=False)),
                ('slips_return', models.BooleanField(default=False)),
                ('dealt', models.BooleanField(default=False)),
                ('strikes', models.PositiveSmallIntegerField(default=0)),
                ('conceded', models.CharField(default='', max_length=16)),
                ('abandoned', models.BooleanField(default=False)),
            ],
            options={
                'verbose_name': 'game',
            },
        ),
        migrations.CreateModel(
            name='Holding',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(max_length=16)),
                ('count', models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name='Invitation',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('join', 'Join'), ('reentry', 'Reentry'), ('demo', 'Demo'), ('table', 'Table'), ('seat', 'Seat'), ('watch', 'Watch')], default='join', max_length=16)),
                ('code', models.CharField(default=heartbreaker.accounts.models.new_code, max_length=64, unique=True)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Involvement',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('seq', models.PositiveBigIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name='Membership',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.TextField()),
                ('role', models.CharField(choices=[('gm', 'GM'), ('player', 'Player'), ('spectator', 'Spectator')], default='player', max_length=16)),
                ('removed', models.BooleanField(default=False)),
                ('joined_at', models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Mention',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('label', models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name='Note',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('slip', models.PositiveSmallIntegerField()),
            ],
            options={
                'ordering': ['slip'],
            },
        ),
        migrations.CreateModel(
            name='OwnPrompt',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(default=heartbreaker.accounts.models.new_code, max_length=80)),
                ('category', models.CharField(max_length=24)),
                ('slant', models.CharField(default='any', max_length=16)),
                ('title', models.TextField()),
                ('text', models.TextField()),
            ],
            options={
                'verbose_name': 'prompt',
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Participant',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('sitting_out', models.BooleanField(default=False)),
                ('contributed', models.PositiveIntegerField(default=0)),
                ('spent', models.PositiveIntegerField(default=0)),
                ('sheet', models.TextField(default='')),
                ('award', models.PositiveIntegerField(default=0)),
                ('held', models.PositiveIntegerField(default=0)),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Passage',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('secrecy', models.CharField(choices=[('public', 'Everyone'), ('gm', 'GM only'), ('own', 'Only me')], default='public', max_length=8)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('text', models.TextField()),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Portrait',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('image', models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name='Recollection',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('seq', models.PositiveBigIntegerField()),
                ('text', models.TextField()),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                'ordering': ['seq', 'pk'],
            },
        ),
        migrations.CreateModel(
            name='RolledDie',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('roll', models.CharField(choices=[('own', 'own'), ('opposition', 'opposition')], max_length=16)),
                ('face', models.PositiveSmallIntegerField()),
                ('kind', models.CharField(choices=[('plain', 'plain'), ('law', 'law'), ('chaos', 'chaos')], default='plain', max_length=8)),
                ('trait', models.TextField(default='')),
                ('why', models.TextField(default='')),
            ],
            options={
                'verbose_name': 'die',
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Scene',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('position', models.PositiveIntegerField(default=0)),
                ('title', models.TextField(default='')),
                ('notes', models.TextField(default='')),
                ('revealed', models.BooleanField(default=False)),
                ('beat', models.CharField(default='', max_length=16)),
                ('prompt', models.CharField(default='', max_length=80)),
                ('drafted', models.BooleanField(default=False)),
            ],
            options={
                'ordering': ['position', 'pk'],
            },
        ),
        migrations.CreateModel(
            name='Seat',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('role', models.CharField(default='', max_length=16)),
                ('persona', models.TextField(default='')),
                ('burden', models.PositiveIntegerField(default=0)),
                ('waived', models.PositiveIntegerField(default=0)),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Session',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('game', models.CharField(choices=[('heartbreaker', 'Heartbreaker'), ('heel', 'Heel')], default='heartbreaker', max_length=16)),
                ('number', models.PositiveIntegerField(default=1)),
                ('ruleset', models.JSONField(default=dict)),
                ('opened_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('ended_at', models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name='Slip',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveSmallIntegerField()),
                ('text', models.TextField(default='')),
            ],
            options={
                'ordering': ['number'],
            },
        ),
        migrations.CreateModel(
            name='Story',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('title', models.TextField()),
                ('setting', models.TextField(default='')),
                ('premise', models.TextField(default='')),
                ('status', models.CharField(choices=[('draft', 'Draft'), ('running', 'Running'), ('ended', 'Ended'), ('abandoned', 'Abandoned')], default='draft', max_length=16)),
                ('ruleset', models.JSONField(default=dict)),
                ('pool', models.PositiveIntegerField(default=0)),
                ('spent', models.PositiveIntegerField(default=0)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('started_at', models.DateTimeField(null=True)),
                ('ended_at', models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name='TraitLink',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
            ],
        ),
        migrations.CreateModel(
            name='Webhook',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('url', models.TextField()),
                ('format', models.CharField(choices=[('discord', 'Discord'), ('json', 'Signed JSON')], max_length=16)),
                ('secret', models.CharField(max_length=64)),
                ('active', models.BooleanField(default=True)),
                ('sent_through', models.PositiveBigIntegerField()),
                ('failures', models.PositiveIntegerField(default=0)),
                ('due_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('held_until', models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
    ]
