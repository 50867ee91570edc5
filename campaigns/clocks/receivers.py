from typing import Any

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
    ticks = Event.objects.filter(story=story, kind="clock.ticked")
    if event.meant_for != Audience.TABLE:  # Or the table saw even what was ticked in secret.
        ticks = ticks.filter(meant_for=Audience.TABLE)
    told = ticks.values_list("data", flat=True)
    returning = omens_of(doom)[event.data["filled"] : doom.filled]
    if set(returning) - {"", *(data.get("omen") for data in told)}:
        detail = "That would show the table a step in words that it has not read. Tick it instead."
        raise Refusal("cannot_undo", detail, rule="undo")
