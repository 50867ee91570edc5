"""Who is connected. It gives no times, and nothing at all while the table is paused."""

from dataclasses import dataclass

from django.utils import timezone

from campaigns.core.access import require_gm
from campaigns.core.queries.members import members
from campaigns.models.campaign import Membership


@dataclass(frozen=True)
class Attendee:
    """`connected` is null while the table is paused."""

    member: int
    name: str
    connected: bool | None


def attendance(viewer: Membership) -> list[Attendee]:
    """Everyone but the viewer."""
    require_gm(viewer, "see who is connected")
    others = members(viewer).exclude(pk=viewer.pk).values_list("pk", "name", "presence__until")
    now, paused = timezone.now(), viewer.campaign.paused
    return [
        Attendee(pk, name, None if paused else bool(until and until > now))
        for pk, name, until in others
    ]
