"""Which lines of the log belong to the tale. A new kind of event does, unless it is listed here."""

from django.db.models import Q, QuerySet

from campaigns.core.queries.events import events
from campaigns.models.campaign import Membership
from campaigns.models.event import Audience, Event

HOUSEKEEPING = (
    "campaign.",
    "character.deleted",
    "character.edited",
    "character.handed",
    "character.restored",
    "character.unremembered",
    "chronicle.",
    "clock.",
    "conflict.spent",
    "conflict.stood",
    "conflict.explained",
    "encounter.",
    "evening.",
    "handout.",
    "heel.",
    "journal.",
    "link.",
    "member.",
    "message.edited",
    "message.removed",
    "message.talk",
    "message.withdrawn",
    "portrait.",
    "prep.",
    "scene.hidden",
    "session.opened",
    "session.reckoned",
    "session.seated",
    "story.asked",
    "story.framed",
    "story.recast",
    "story.reframed",
    "story.taken_over",
    "table.",
    "undo",
    "webhook.",
)
# What turns the tale.
HEADLINES = (
    "story.started",
    "story.joined",
    "story.ended",
    "story.abandoned",
    "scene.revealed",
    "conflict.resolved",
    "character.died",
    "character.spared",
    "character.retired",
    "character.unretired",
    "character.story_ended",
)
INTERLUDE = "heel.ended"
TOLD_EVEN_SO = (INTERLUDE, "clock.ticked", "handout.shown")


def tale_of(event: Event) -> str:
    """An act whose line in the log is full of dice also records how the chronicle tells it."""
    return str(event.data.get("tale") or event.text)


def public_lines(viewer: Membership) -> QuerySet[Event]:
    # The computer reads out what the chronicle tells for itself.
    left_out = Q(kind="message.narration", data__has_key="retold")
    for kind in HOUSEKEEPING:
        left_out |= Q(kind__startswith=kind)
    shown = events(viewer).filter(audience=Audience.TABLE, undone=False)
    return shown.exclude(left_out & ~Q(kind__in=TOLD_EVEN_SO))
