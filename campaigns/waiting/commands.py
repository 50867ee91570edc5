from datetime import UTC, datetime, timedelta

from django.utils import timezone

from campaigns.core.access import require_gm
from campaigns.core.act import command, record
from campaigns.models.campaign import Membership
from campaigns.waiting.queries import EVENING
from heartbreaker.rules.errors import Invalid

MOST_YEARS_AHEAD = 5


@command
def set_next_evening(*, actor: Membership, at: datetime | None) -> None:
    """None calls it off."""
    require_gm(actor, "set the next evening")
    campaign, at = actor.campaign, _checked(at) if at else None
    if at == campaign.next_evening:
        return
    campaign.next_evening = at
    campaign.save(update_fields=["next_evening"])
    if at:
        text = f"{actor.name} set the next evening for {at:%Y-%m-%d %H:%M} UTC."
        record("evening.set", text, data={"at": at.isoformat()})
    else:
        record("evening.cleared", f"{actor.name} called off the next evening.")


def _checked(at: datetime) -> datetime:
    now = timezone.now()
    if at < now - EVENING:
        raise Invalid("in_the_past", "That evening is already over.", field="at")
    if at > now + timedelta(days=365 * MOST_YEARS_AHEAD):
        raise Invalid("too_far", f"That is more than {MOST_YEARS_AHEAD} years away.", field="at")
    return at.astimezone(UTC).replace(microsecond=0)
