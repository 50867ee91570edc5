from campaigns.core.access import require_gm, seen_by
from campaigns.core.queries.events import events
from campaigns.models.campaign import Membership
from campaigns.models.webhook import Delivery, Webhook
from campaigns.webhooks.messages import summary_of


def webhooks(viewer: Membership) -> list[Webhook]:
    require_gm(viewer, "see the webhooks")
    hooks = list(viewer.campaign.webhooks.prefetch_related("deliveries"))
    _follow_the_log(viewer, [each for hook in hooks for each in hook.deliveries.all()])
    return hooks


def failing(viewer: Membership) -> list[Webhook]:
    """Those that a GM should hear of without going to look."""
    return list(viewer.campaign.webhooks.filter(failures__gt=0)) if viewer.is_gm else []


def deliveries(viewer: Membership, webhook: Webhook) -> list[Delivery]:
    return _follow_the_log(viewer, list(seen_by(viewer, webhook).deliveries.all()))


def _follow_the_log(viewer: Membership, made: list[Delivery]) -> list[Delivery]:
    """The line that a delivery quotes may since have been mended, removed or hidden."""
    lines = events(viewer).filter(seq__in=[each.seq for each in made if each.seq])
    texts = dict(lines.values_list("seq", "text"))
    for each in made:
        if each.seq:
            each.summary = summary_of(texts.get(each.seq, "A line that is now hidden."), each.more)
    return made
