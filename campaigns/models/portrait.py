from typing import TYPE_CHECKING

from django.db import models
from django.utils import timezone

from campaigns.models.base import InCampaign
from campaigns.models.campaign import Campaign, Membership
from campaigns.models.journal import ENTRY_OR_CHARACTER, Entry, Secrecy, may_read

if TYPE_CHECKING:
    from characters.models import Character


class Portrait(InCampaign):
    """A small WebP. It is kept in the database, so every backup and every worker has it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="portraits")
    entry = models.OneToOneField(Entry, models.CASCADE, null=True, related_name="+")
    character = models.OneToOneField(
        "characters.Character", models.CASCADE, null=True, related_name="+"
    )
    image = models.BinaryField()
    put_up_by = models.ForeignKey(Membership, models.SET_NULL, null=True, related_name="+")

    class Meta:
        constraints = [models.CheckConstraint(condition=ENTRY_OR_CHARACTER, name="portrays_one")]

    def visible_to(self, viewer: Membership) -> bool:
        sitter = self.entry or self.character
        return bool(sitter and sitter.visible_to(viewer))


class EarlierPortrait(InCampaign):
    """One that was changed or removed. It keeps the `secrecy` that its entry had."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    entry = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="earlier_portraits")
    character = models.ForeignKey(
        "characters.Character", models.CASCADE, null=True, related_name="earlier_portraits"
    )
    image = models.BinaryField()
    secrecy = models.CharField(max_length=8, choices=Secrecy, default=Secrecy.PUBLIC)
    put_up_by = models.ForeignKey(Membership, models.SET_NULL, null=True, related_name="+")
    taken_down_by = models.ForeignKey(Membership, models.CASCADE, related_name="+")
    taken_down_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]
        constraints = [models.CheckConstraint(condition=ENTRY_OR_CHARACTER, name="portrayed_one")]

    @property
    def sitter(self) -> "Entry | Character":
        sitter = self.entry or self.character
        assert sitter
        return sitter

    def visible_to(self, viewer: Membership) -> bool:
        author = self.entry.author_id if self.entry else None
        return self.sitter.visible_to(viewer) and may_read(viewer, self.secrecy, author)
