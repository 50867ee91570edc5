"""Taking back from the log what has been made secret again."""

from campaigns.models.campaign import Membership
from campaigns.models.event import Audience, Event


def hide_lines(actor: Membership, subject: str, pk: int, audience: Audience) -> None:
    """What was shown by mistake must not live on in the lines of the log whose data names it."""
    lines = Event.objects.filter(campaign=actor.campaign_id, **{f"data__{subject}": pk})
    lines.exclude(audience=Audience.ACTOR).update(audience=audience)
