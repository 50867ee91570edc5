from campaigns.core.access import require_gm, seen_by
from campaigns.models.campaign import Membership
from campaigns.models.webhook import Delivery, Webhook


def webhooks(viewer: Membership) -> list[Webhook]:
    require_gm(viewer, "see the webhooks")
    return list(viewer.campaign.webhooks.prefetch_related("deliveries"))


def failing(viewer: Membership) -> list[Webhook]:
    """Those that a GM should hear of without going to look."""
    return list(viewer.campaign.webhooks.filter(failures__gt=0)) if viewer.is_gm else []


def deliveries(viewer: Membership, webhook: Webhook) -> list[Delivery]:
    return list(seen_by(viewer, webhook).deliveries.all())
