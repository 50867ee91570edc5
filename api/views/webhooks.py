from dataclasses import dataclass
from datetime import datetime

from api import routing
from campaigns.models.campaign import Campaign, Membership
from campaigns.models.webhook import Delivery, Webhook
from campaigns.webhooks import commands as webhooks
from campaigns.webhooks.queries import deliveries
from campaigns.webhooks.queries import webhooks as webhooks_of


@dataclass(frozen=True)
class WebhookReply:
    """`secret` is given only on adding it. `failures` counts those since the last success."""

    id: int
    host: str
    format: Webhook.Format
    active: bool
    failures: int
    secret: str | None

    @classmethod
    def of(cls, hook: Webhook, secret: str | None = None) -> "WebhookReply":
        format = Webhook.Format(hook.format)
        return cls(hook.pk, hook.host, format, hook.active, hook.failures, secret)


@dataclass(frozen=True)
class DeliveryReply:
    """`status` is the receiver's answer, and `problem` is empty if it took the message."""

    at: datetime
    summary: str
    status: int | None
    problem: str

    @classmethod
    def of(cls, delivery: Delivery) -> "DeliveryReply":
        return cls(delivery.at, delivery.summary, delivery.status, delivery.problem)


@dataclass(frozen=True)
class NewWebhook:
    url: str
    format: Webhook.Format = Webhook.Format.JSON


@dataclass(frozen=True)
class WebhookSwitch:
    active: bool


@routing.get("campaigns/<int:pk>/webhooks/", on=Campaign)
def list_webhooks(viewer: Membership) -> list[WebhookReply]:
    return [WebhookReply.of(hook) for hook in webhooks_of(viewer)]


@routing.post("campaigns/<int:pk>/webhooks/", on=Campaign, status=201, keep="apart")
def add_webhook(viewer: Membership, body: NewWebhook) -> WebhookReply:
    """Adding the same address again answers with the same webhook."""
    url = webhooks.check_address(viewer, body.url)
    hook = webhooks.add_webhook(actor=viewer, url=url, format=Webhook.Format(body.format))
    return WebhookReply.of(hook, hook.secret)


@routing.get("webhooks/<int:pk>/", on=Webhook)
def get_webhook(hook: Webhook) -> WebhookReply:
    return WebhookReply.of(hook)


@routing.patch("webhooks/<int:pk>/", on=Webhook)
def switch_webhook(viewer: Membership, hook: Webhook, body: WebhookSwitch) -> WebhookReply:
    """A paused webhook catches up when it resumes."""
    webhooks.switch_webhook(actor=viewer, webhook=hook, active=body.active)
    return WebhookReply.of(hook)


@routing.delete("webhooks/<int:pk>/", on=Webhook)
def remove_webhook(viewer: Membership, hook: Webhook) -> None:
    webhooks.remove_webhook(actor=viewer, webhook=hook)


@routing.post("webhooks/<int:pk>/test/", on=Webhook, keep="apart")
def try_webhook(viewer: Membership, hook: Webhook) -> DeliveryReply:
    """Sends a test message now, and waits for the answer."""
    return DeliveryReply.of(webhooks.try_webhook(actor=viewer, webhook=hook))


@routing.post("webhooks/<int:pk>/skip/", on=Webhook)
def skip_delivery(viewer: Membership, hook: Webhook) -> WebhookReply:
    """Gives up on the message that keeps failing, and goes on to the next."""
    webhooks.skip_delivery(actor=viewer, webhook=hook)
    return WebhookReply.of(hook)


@routing.get("webhooks/<int:pk>/deliveries/", on=Webhook)
def list_deliveries(viewer: Membership, hook: Webhook) -> list[DeliveryReply]:
    """The last 20, latest first."""
    return [DeliveryReply.of(delivery) for delivery in deliveries(viewer, hook)]
