from django.db import models
from django.db.models import Q
from django.utils import timezone

from campaigns.models.base import InCampaign
from campaigns.models.campaign import Campaign, Membership
from campaigns.models.journal import Entry, Secrecy

PICTURE_SIDE = 2400
"""Enough to read the small print of a map or a letter."""


class Handout(InCampaign):
    """A journal entry or a picture that the table has been shown, and may look at again."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="handouts")
    entry = models.OneToOneField(Entry, models.CASCADE, null=True, related_name="+")
    title = models.TextField(default="")
    showing = models.BooleanField(default=False)
    shown_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["campaign"], condition=Q(showing=True), name="one_on_show"
            )
        ]

    def visible_to(self, viewer: Membership) -> bool:
        """An entry that is hidden or deleted again takes its handout with it, for everyone."""
        entry = self.entry
        return not entry or (entry.secrecy == Secrecy.PUBLIC and not entry.deleted_at)


class HandoutPicture(InCampaign):
    """A WebP, apart from its handout so that no page has to read it."""

    CAMPAIGN = "handout__campaign"

    handout = models.OneToOneField(Handout, models.CASCADE, related_name="picture")
    image = models.BinaryField()
