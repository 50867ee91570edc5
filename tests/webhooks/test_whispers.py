import pytest
from django.utils import timezone

from campaigns.feed import commands as feed
from campaigns.models.webhook import Webhook
from campaigns.webhooks import outbox
from heartbreaker.accounts.models import Server
from tests.clients import Api


@pytest.mark.parametrize("format", Webhook.Format.values)
def test_no_webhook_tells_of_a_whisper(gm, owner, other, receiver, format):
    Server.objects.create(pk=1, private_webhooks=True)
    hook = Api(gm).post(f"campaigns/{gm.campaign_id}/webhooks/", url=receiver.url, format=format)
    whisper = feed.post_message(actor=owner, text="quokkish", to=[other.pk, gm.pk])
    feed.edit_message(actor=owner, message=whisper, text="Very quokkish")
    feed.post_message(actor=owner, text="Aloud")
    while Webhook.objects.update(due_at=timezone.now()) and outbox.send_next(hook["id"]):
        pass
    (sent,) = (request.json for request in receiver.requests)
    assert sent.get("text", sent.get("content")) == f"{owner.name}: Aloud"
