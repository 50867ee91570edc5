from typing import Any

from django.dispatch import receiver

from campaigns.core.news import gm_stood_down
from campaigns.models.campaign import Membership
from campaigns.webhooks.commands import switch_webhook


@receiver(gm_stood_down)
def switch_all_off(actor: Membership, **signal: Any) -> None:
    """The GM may have pointed a webhook at an address of their own."""
    for webhook in actor.campaign.webhooks.all():
        switch_webhook(actor=actor, webhook=webhook, active=False)
