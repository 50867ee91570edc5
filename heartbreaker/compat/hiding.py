"""What `campaigns.core.hiding` replaced."""

from campaigns.models.campaign import Membership
from campaigns.models.event import Audience, Event


def hide_lines(actor: Membership, subject: str, pk: int, audience: Audience) -> None:
    lines = Event.objects.filter(campaign=actor.campaign_id, **{f"data__{subject}": pk})
    lines.exclude(audience__in=[Audience.ACTOR, Audience.NOBODY]).update(audience=audience)
