"""The X-card: anyone may stop play, and nothing stored says who."""

from campaigns.core.access import require_gm
from campaigns.core.act import command, record
from campaigns.models.campaign import Membership


@command
def pause(*, actor: Membership) -> None:
    """Two people may reach for it at once: the second is not refused, and leaves no trace."""
    if _set(actor, paused=True):
        record("table.paused", "Someone paused the table.", anonymous=True)


@command
def lift_pause(*, actor: Membership) -> None:
    require_gm(actor, "lift the pause")
    if _set(actor, paused=False):
        record("table.resumed", f"{actor.name} lifted the pause.")


def _set(actor: Membership, *, paused: bool) -> bool:
    changed = actor.campaign.paused != paused
    actor.campaign.paused = paused
    actor.campaign.save(update_fields=["paused"])
    return changed
