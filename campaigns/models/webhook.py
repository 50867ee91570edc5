"""Where a table's public events go. The log is the outbox: a webhook keeps its place in it."""

from django.db import models
from django.utils import timezone
from urllib3.util import parse_url

from campaigns.models.base import InCampaign
from campaigns.models.campaign import Campaign, Membership


class Webhook(InCampaign):
    class Format(models.TextChoices):
        DISCORD = "discord", "Discord"
        JSON = "json", "Signed JSON"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="webhooks")
    url = models.TextField()
    format = models.CharField(max_length=16, choices=Format)
    secret = models.CharField(max_length=64)
    active = models.BooleanField(default=True)
    # The `seq` of the last event that has been dealt with.
    sent_through = models.PositiveBigIntegerField()
    # For Discord: the keys of the turns that it has been told of, and whether to look for more.
    called = models.JSONField(default=list)
    call_due = models.BooleanField(default=False)
    failures = models.PositiveIntegerField(default=0)
    due_at = models.DateTimeField(default=timezone.now)
    # One sender at a time, on whichever machine. If it dies, its turn runs out.
    held_until = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    @property
    def host(self) -> str:
        """All that is ever shown of the address, whose path is often a password."""
        return parse_url(self.url).host or ""

    def visible_to(self, viewer: Membership) -> bool:
        return viewer.is_gm


class Delivery(models.Model):
    """One attempt. `status` is the receiver's answer, and `problem` is empty if it was taken."""

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="deliveries")
    at = models.DateTimeField(default=timezone.now)
    summary = models.TextField()
    # Of a message that held lines of the log: the first one's `seq`, and how many followed it.
    seq = models.PositiveBigIntegerField(null=True)
    more = models.PositiveSmallIntegerField(default=0)
    status = models.PositiveSmallIntegerField(null=True)
    problem = models.TextField(default="")

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.summary
