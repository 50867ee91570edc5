"""One attempt at one message, and the record of it."""

import time

from django.db import transaction
from django.utils.text import Truncator

from campaigns.models.webhook import Delivery, Webhook
from campaigns.webhooks import signing, transport
from campaigns.webhooks.messages import Message
from heartbreaker.accounts.models import Server

KEPT = 20


def send(webhook: Webhook, message: Message) -> transport.Reply:
    """This waits on the network, so no transaction may be open."""
    headers = {}
    if webhook.format == Webhook.Format.JSON:
        headers = signing.signed_headers(webhook.secret, message.id, int(time.time()), message.body)
    private = Server.current().private_webhooks
    return transport.post(webhook.url, message.body, headers, allow_private=private)


@transaction.atomic
def note(webhook: Webhook, message: Message, reply: transport.Reply) -> Delivery:
    summary = Truncator(message.summary).chars(200)
    delivery = Delivery(
        webhook=webhook, summary=summary, status=reply.status, problem=reply.problem
    )
    # The GM may have removed the webhook meanwhile.
    if Webhook.objects.select_for_update().filter(pk=webhook.pk).first():
        delivery.save()
        older = list(webhook.deliveries.values_list("pk", flat=True)[KEPT:])
        webhook.deliveries.filter(pk__in=older).delete()
    return delivery
