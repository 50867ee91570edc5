"""Notes who is listening, where a GM on any worker can read it.

It must not tell who paused the table. So it follows no act or request, only the heartbeat, at
which everyone is noted alike; it lingers; and it takes no note during a pause. Whoever is shown as
away may therefore have come a moment ago.
"""

from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from campaigns.models.campaign import Membership
from campaigns.models.presence import Presence

LINGERS = timedelta(seconds=80)


@transaction.atomic
def note(listening: Collection[int]) -> None:
    members = Membership.objects.filter(pk__in=listening, campaign__paused=False)
    until = timezone.now() + LINGERS
    Presence.objects.bulk_create(
        [Presence(member_id=pk, until=until) for pk in members.values_list("pk", flat=True)],
        update_conflicts=True,
        unique_fields=["member"],
        update_fields=["until"],
    )
