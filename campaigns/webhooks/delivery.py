"""One attempt at one message, and the record of it."""

import time
from dataclasses import replace

from django.db import transaction

from campaigns.models.webhook import Delivery, Webhook
from campaigns.webhooks import discord, signing, transport
from campaigns.webhooks.messages import Message
from heartbreaker.accounts.models import Server

KEPT = 20


def send(webhook: Webhook, message: Message) -> transport.Reply:
    """This waits on the network, so no transaction may be open."""
    private = Server.current().private_webhooks
    if webhook.format == Webhook.Format.JSON:
        headers = signing.signed_headers(webhook.secret, message.id, int(time.time()), message.body)
        return transport.post(webhook.url, message.body, headers, allow_private=private)
    url, headers = discord.endpoint(webhook.url), {"User-Agent": discord.user_agent()}
    reply = transport.post(url, message.body, headers, allow_private=private)
    return (
        replace(reply, problem=discord.FORUM_ADVICE)
        if reply.code == discord.NEEDS_THREAD
        else reply
    )


@transaction.atomic
def note(webhook: Webhook, message: Message, reply: transport.Reply) -> Delivery:
    said = {"summary": message.summary, "seq": message.seq, "more": message.more}
    delivery = Delivery(webhook=webhook, status=reply.status, problem=reply.problem, **said)
    # The GM may have removed the webhook meanwhile.
    if Webhook.objects.select_for_update().filter(pk=webhook.pk).first():
        delivery.save()
        older = list(webhook.deliveries.values_list("pk", flat=True)[KEPT:])
        webhook.deliveries.filter(pk__in=older).delete()
    return delivery
