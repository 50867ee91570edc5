from typing import Any

from django.db.models import Q
from django.dispatch import receiver

from campaigns.clocks.queries import doom_of, omens_of
from campaigns.core.news import undone
from campaigns.models.event import Audience, Event
from campaigns.models.story import Story
from heartbreaker.rules.errors import Refusal


@receiver(undone)
def show_no_new_omen(story: Story | None, event: Event, **signal: Any) -> None:
    """A step that was taken back is secret again, and the GM may have written in it since."""
    if not (story and event.kind == "clock.eased" and (doom := doom_of(story)).shown):
        return
    seen = Q(meant_for=Audience.TABLE)
    if event.meant_for == Audience.TABLE:  # So the table saw what had been ticked in secret too.
        seen |= Q(seq__lt=event.seq, undone=False)
    ticks = Event.objects.filter(seen, story=story, kind="clock.ticked")
    told = ticks.values_list("data", flat=True)
    returning = omens_of(doom)[event.data["filled"] : doom.filled]
    if set(returning) - {"", *(data.get("omen") for data in told)}:
        detail = "That would show the table a step in words that it has not read. Tick it instead."
        raise Refusal("cannot_undo", detail, rule="undo")
