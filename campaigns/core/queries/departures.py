"""What became of a place that somebody had. A stranger had none, and is told nothing."""

from django.db.models import Q
from django.utils import timezone

from campaigns.models.base import KEPT_FOR
from campaigns.models.campaign import Membership
from campaigns.models.event import Event
from heartbreaker.accounts.models import User


def what_happened(member: Membership) -> str:
    name = member.campaign.name
    if not member.removed:
        if member.is_gm:
            return f"{name} has been deleted. You can restore it from your games."
        return f"{name} has been deleted. For {KEPT_FOR.days} days its GM can bring it back."
    line = _last_leaving(member)
    if line and line.kind == "member.left":
        return f"You left {name}. Its invitation takes you back to your characters and notes."
    return (
        f"The GM removed you from {name}. Your characters and private notes are kept, "
        "and a new invitation would take you back to them."
    )


def recent_losses(user: User) -> list[str]:
    """What the user did not choose, and cannot mend from their games."""
    since = timezone.now() - KEPT_FOR
    places = user.memberships.filter(Q(removed=True) | Q(campaign__deleted_at__gt=since))
    losses = []
    for member in places.filter(campaign__standalone=False).select_related("campaign"):
        if member.removed:
            line = _last_leaving(member)
            lost = bool(line and line.kind == "member.removed" and line.at > since)
        else:
            lost = not member.is_gm
        losses += [what_happened(member)] if lost else []
    return losses


def _last_leaving(member: Membership) -> Event | None:
    lines = member.campaign.events.filter(kind__in=["member.left", "member.removed"])
    return lines.filter(data__member=member.pk).order_by("-seq").first()
