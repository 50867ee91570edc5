import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('campaigns', '0001_initial'),
        ('characters', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name='allotment',
            name='character',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='characters.character'),
        ),
        migrations.AddField(
            model_name='cast',
            name='character',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='casts', to='characters.character'),
        ),
        migrations.AddField(
            model_name='contest',
            name='character',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='contests', to='characters.character'),
        ),
        migrations.AddField(
            model_name='contest',
            name='conflict',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='contests', to='campaigns.conflict'),
        ),
        migrations.AddField(
            model_name='cast',
            name='contest',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='casts', to='campaigns.contest'),
        ),
        migrations.AddField(
            model_name='encounter',
            name='character',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='encounters', to='characters.character'),
        ),
        migrations.AddField(
            model_name='encounter',
            name='trait',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='characters.trait'),
        ),
        migrations.AddField(
            model_name='earlierdraft',
            name='encounter',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.encounter'),
        ),
        migrations.AddField(
            model_name='encounterlink',
            name='conflict',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='links', to='campaigns.conflict'),
        ),
        migrations.AddField(
            model_name='encounterlink',
            name='encounter',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='links', to='campaigns.encounter'),
        ),
        migrations.AddField(
            model_name='entry',
            name='campaign',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='entries', to='campaigns.campaign'),
        ),
        migrations.AddField(
            model_name='entry',
            name='shelter_for',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='shelters', to='campaigns.entry'),
        ),
        migrations.AddField(
            model_name='event',
            name='campaign',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='events', to='campaigns.campaign'),
        ),
        migrations.AddField(
            model_name='event',
            name='conflict',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='events', to='campaigns.conflict'),
        ),
        migrations.AddField(
            model_name='heel',
            name='previous',
            field=models.OneToOneField(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='rematch', to='campaigns.heel'),
        ),
        migrations.AddField(
            model_name='episode',
            name='game',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='episodes', to='campaigns.heel'),
        ),
        migrations.AddField(
            model_name='caption',
            name='game',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='captions', to='campaigns.heel'),
        ),
        migrations.AddField(
            model_name='invitation',
            name='campaign',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='invitations', to='campaigns.campaign'),
        ),
        migrations.AddField(
            model_name='involvement',
            name='character',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='involvements', to='characters.character'),
        ),
        migrations.AddField(
            model_name='involvement',
            name='event',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='involved', to='campaigns.event'),
        ),
        migrations.AddField(
            model_name='membership',
            name='campaign',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='members', to='campaigns.campaign'),
        ),
        migrations.AddField(
            model_name='membership',
            name='user',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='memberships', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='invitation',
            name='member',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.membership'),
        ),
        migrations.AddField(
            model_name='event',
            name='actor',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='campaigns.membership'),
        ),
        migrations.AddField(
            model_name='entry',
            name='author',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.membership'),
        ),
        migrations.AddField(
            model_name='mention',
            name='character',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='mentions', to='characters.character'),
        ),
        migrations.AddField(
            model_name='mention',
            name='entry',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='mentions', to='campaigns.entry'),
        ),
        migrations.AddField(
            model_name='ownprompt',
            name='campaign',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='prompts', to='campaigns.campaign'),
        ),
        migrations.AddField(
            model_name='participant',
            name='character',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='parts', to='characters.character'),
        ),
        migrations.AddField(
            model_name='passage',
            name='author',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.membership'),
        ),
        migrations.AddField(
            model_name='passage',
            name='entry',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='passages', to='campaigns.entry'),
        ),
        migrations.AddField(
            model_name='mention',
            name='passage',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='mentions', to='campaigns.passage'),
        ),
        migrations.AddField(
            model_name='portrait',
            name='campaign',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='portraits', to='campaigns.campaign'),
        ),
        migrations.AddField(
            model_name='portrait',
            name='character',
            field=models.OneToOneField(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='characters.character'),
        ),
        migrations.AddField(
            model_name='portrait',
            name='entry',
            field=models.OneToOneField(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.entry'),
        ),
        migrations.AddField(
            model_name='recollection',
            name='author',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.membership'),
        ),
        migrations.AddField(
            model_name='recollection',
            name='campaign',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='recollections', to='campaigns.campaign'),
        ),
        migrations.AddField(
            model_name='rolleddie',
            name='contest',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='dice', to='campaigns.contest'),
        ),
        migrations.AddField(
            model_name='cast',
            name='die',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.rolleddie'),
        ),
        migrations.AddField(
            model_name='encounter',
            name='scene',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='encounters', to='campaigns.scene'),
        ),
        migrations.AddField(
            model_name='conflict',
            name='scene',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='conflicts', to='campaigns.scene'),
        ),
        migrations.AddField(
            model_name='allotment',
            name='scene',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='allotments', to='campaigns.scene'),
        ),
        migrations.AddField(
            model_name='seat',
            name='character',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='seats', to='characters.character'),
        ),
        migrations.AddField(
            model_name='seat',
            name='member',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='seats', to='campaigns.membership'),
        ),
        migrations.AddField(
            model_name='note',
            name='seat',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='notes', to='campaigns.seat'),
        ),
        migrations.AddField(
            model_name='holding',
            name='seat',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='holdings', to='campaigns.seat'),
        ),
        migrations.AddField(
            model_name='session',
            name='campaign',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='sessions', to='campaigns.campaign'),
        ),
        migrations.AddField(
            model_name='seat',
            name='session',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='seats', to='campaigns.session'),
        ),
        migrations.AddField(
            model_name='recollection',
            name='session',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='campaigns.session'),
        ),
        migrations.AddField(
            model_name='invitation',
            name='session',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='invitations', to='campaigns.session'),
        ),
        migrations.AddField(
            model_name='heel',
            name='session',
            field=models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='heel', to='campaigns.session'),
        ),
        migrations.AddField(
            model_name='event',
            name='session',
            field=models.ForeignKey(db_index=False, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='events', to='campaigns.session'),
        ),
        migrations.AddField(
            model_name='conflict',
            name='session',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='conflicts', to='campaigns.session'),
        ),
        migrations.AddField(
            model_name='slip',
            name='game',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='slips', to='campaigns.heel'),
        ),
        migrations.AddField(
            model_name='story',
            name='campaign',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='stories', to='campaigns.campaign'),
        ),
        migrations.AddField(
            model_name='story',
            name='framed_by',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='campaigns.membership'),
        ),
        migrations.AddField(
            model_name='scene',
            name='story',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='scenes', to='campaigns.story'),
        ),
        migrations.AddField(
            model_name='recollection',
            name='story',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='campaigns.story'),
        ),
        migrations.AddField(
            model_name='participant',
            name='story',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='participants', to='campaigns.story'),
        ),
        migrations.AddField(
            model_name='event',
            name='story',
            field=models.ForeignKey(db_index=False, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='events', to='campaigns.story'),
        ),
        migrations.AddField(
            model_name='encounter',
            name='story',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='encounters', to='campaigns.story'),
        ),
        migrations.AddField(
            model_name='conflict',
            name='story',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='conflicts', to='campaigns.story'),
        ),
        migrations.AddField(
            model_name='traitlink',
            name='entry',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='links', to='campaigns.entry'),
        ),
        migrations.AddField(
            model_name='traitlink',
            name='trait',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='links', to='characters.trait'),
        ),
        migrations.AddField(
            model_name='webhook',
            name='campaign',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='webhooks', to='campaigns.campaign'),
        ),
        migrations.AddField(
            model_name='delivery',
            name='webhook',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='deliveries', to='campaigns.webhook'),
        ),
        migrations.AddConstraint(
            model_name='contest',
            constraint=models.UniqueConstraint(condition=models.Q(('resolved', False)), fields=('character',), name='one_conflict_at_a_time'),
        ),
        migrations.AddConstraint(
            model_name='episode',
            constraint=models.UniqueConstraint(fields=('game', 'number'), name='episode_once'),
        ),
        migrations.AddConstraint(
            model_name='episode',
            constraint=models.CheckConstraint(condition=models.Q(('staked__lte', models.F('number'))), name='stake_in_episode'),
        ),
        migrations.AddConstraint(
            model_name='episode',
            constraint=models.CheckConstraint(condition=models.Q(('picked', models.F('first')), ('picked', models.F('second')), _connector='OR'), name='picked_was_drawn'),
        ),
        migrations.AddConstraint(
            model_name='caption',
            constraint=models.UniqueConstraint(fields=('game', 'part', 'number'), name='caption_once'),
        ),
        migrations.AddIndex(
            model_name='involvement',
            index=models.Index(fields=['character', 'seq'], name='history'),
        ),
        migrations.AddConstraint(
            model_name='membership',
            constraint=models.UniqueConstraint(fields=('campaign', 'user'), name='member_once'),
        ),
        migrations.AddConstraint(
            model_name='mention',
            constraint=models.CheckConstraint(condition=models.Q(models.Q(('character__isnull', False), ('entry', None)), models.Q(('character', None), ('entry__isnull', False)), _connector='OR'), name='mentions_one'),
        ),
        migrations.AddConstraint(
            model_name='portrait',
            constraint=models.CheckConstraint(condition=models.Q(models.Q(('character__isnull', False), ('entry', None)), models.Q(('character', None), ('entry__isnull', False)), _connector='OR'), name='portrays_one'),
        ),
        migrations.AddConstraint(
            model_name='rolleddie',
            constraint=models.CheckConstraint(condition=models.Q(('face__range', (1, 6))), name='six_sided'),
        ),
        migrations.AddConstraint(
            model_name='allotment',
            constraint=models.UniqueConstraint(fields=('scene', 'character'), name='allotted_once'),
        ),
        migrations.AddConstraint(
            model_name='note',
            constraint=models.UniqueConstraint(fields=('seat', 'slip'), name='noted_once'),
        ),
        migrations.AddConstraint(
            model_name='holding',
            constraint=models.UniqueConstraint(fields=('seat', 'kind'), name='one_pile_a_kind'),
        ),
        migrations.AddConstraint(
            model_name='session',
            constraint=models.UniqueConstraint(condition=models.Q(('ended_at', None), ('game', 'heartbreaker')), fields=('campaign',), name='one_evening'),
        ),
        migrations.AddConstraint(
            model_name='seat',
            constraint=models.UniqueConstraint(fields=('session', 'character'), name='seated_once'),
        ),
        migrations.AddConstraint(
            model_name='seat',
            constraint=models.UniqueConstraint(condition=models.Q(('role', ''), _negated=True), fields=('session', 'role'), name='one_seat_a_role'),
        ),
        migrations.AddConstraint(
            model_name='slip',
            constraint=models.UniqueConstraint(fields=('game', 'number'), name='slip_once'),
        ),
        migrations.AddConstraint(
            model_name='story',
            constraint=models.CheckConstraint(condition=models.Q(('spent__lte', models.F('pool'))), name='in_pool'),
        ),
        migrations.AddIndex(
            model_name='recollection',
            index=models.Index(fields=['campaign', 'seq'], name='recollections_in_order'),
        ),
        migrations.AddConstraint(
            model_name='participant',
            constraint=models.UniqueConstraint(fields=('story', 'character'), name='part_once'),
        ),
        migrations.AddIndex(
            model_name='event',
            index=models.Index(fields=['story', 'campaign', 'seq'], name='story_in_order'),
        ),
        migrations.AddIndex(
            model_name='event',
            index=models.Index(fields=['session', 'campaign', 'seq'], name='session_in_order'),
        ),
        migrations.AddIndex(
            model_name='event',
            index=models.Index(condition=models.Q(models.Q(('undo', 'nobody'), _negated=True), ('undone', False)), fields=['campaign', 'seq'], name='standing_acts'),
        ),
        migrations.AddConstraint(
            model_name='event',
            constraint=models.UniqueConstraint(fields=('campaign', 'seq'), name='seq_once'),
        ),
        migrations.AddConstraint(
            model_name='traitlink',
            constraint=models.UniqueConstraint(fields=('trait', 'entry'), name='linked_once'),
        ),
    ]
