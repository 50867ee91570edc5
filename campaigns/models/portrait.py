from django.db import models

from campaigns.models.base import InCampaign
from campaigns.models.campaign import Campaign, Membership
from campaigns.models.journal import ENTRY_OR_CHARACTER, Entry


class Portrait(InCampaign):
    """A small WebP. It is kept in the database, so every backup and every worker has it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="portraits")
    entry = models.OneToOneField(Entry, models.CASCADE, null=True, related_name="+")
    character = models.OneToOneField(
        "characters.Character", models.CASCADE, null=True, related_name="+"
    )
    image = models.BinaryField()

    class Meta:
        constraints = [models.CheckConstraint(condition=ENTRY_OR_CHARACTER, name="portrays_one")]

    def visible_to(self, viewer: Membership) -> bool:
        sitter = self.entry or self.character
        return bool(sitter and sitter.visible_to(viewer))
