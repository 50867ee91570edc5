from campaigns.models.campaign import Membership
from campaigns.models.webhook import Webhook
from campaigns.queries.access import require_gm


def webhooks(viewer: Membership) -> list[Webhook]:
    require_gm(viewer, "see the webhooks")
    return list(viewer.campaign.webhooks.prefetch_related("deliveries"))
