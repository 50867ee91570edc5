from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from campaigns.models.base import KEPT_FOR
from campaigns.models.campaign import Campaign, Membership
from campaigns.models.tracking import Tracked
from characters.emblems import Colour, Emblem


class Character(Tracked):
    class Status(models.TextChoices):
        ALIVE = "alive"
        AT_DEATHS_DOOR = "at_deaths_door", "At death’s door"
        DEAD = "dead"
        RETIRED = "retired"

    DEPARTED = (Status.DEAD, Status.RETIRED)

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters")
    owner = models.ForeignKey(Membership, models.CASCADE, related_name="characters")
    name = models.TextField()
    notes = models.TextField(default="")
    epitaph = models.TextField(default="")
    # The digest of its `Portrait`, so that a page can show the picture without reading it.
    portrait = models.CharField(max_length=16, default="")
    colour = models.CharField(max_length=16, choices=Colour, default=Colour.CRIMSON)
    emblem = models.CharField(max_length=16, choices=Emblem, default=Emblem.SWORD)
    status = models.CharField(max_length=16, choices=Status, default=Status.ALIVE)
    rewards = models.PositiveIntegerField(default=0)
    burden = models.PositiveIntegerField(default=0)
    # Null takes the default of the ruleset.
    ratings = models.JSONField(null=True)
    # The notation of the sheet as its first story started. Until then, it is reshaped freely.
    first_sheet = models.TextField(default="")
    # The options of that story, so that a later budget does not judge it again.
    first_ruleset = models.JSONField(default=dict)
    # Life boxes bought since the last story, for `life_growth`.
    life_grown = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)
    # A deleted character leaves every list, but its row stays for the stories and links to it.
    deleted_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["pk"]

    def whose(self) -> int:
        return self.pk

    @property
    def in_play(self) -> bool:
        return self.status == self.Status.ALIVE and not self.deleted_at

    @property
    def departed(self) -> bool:
        return self.status in self.DEPARTED

    @property
    def restorable(self) -> bool:
        return self.deleted_at is not None and timezone.now() - self.deleted_at < KEPT_FOR


class Item(Tracked):
    CAMPAIGN = "character__campaign"

    character = models.ForeignKey(Character, models.CASCADE, related_name="items")
    name = models.TextField()

    class Meta:
        ordering = ["pk"]


class Trait(Tracked):
    """A trait of Treasure has an `item`."""

    CAMPAIGN = "character__campaign"

    character = models.ForeignKey(Character, models.CASCADE, related_name="traits")
    item = models.ForeignKey(Item, models.CASCADE, null=True, related_name="traits")
    category = models.CharField(max_length=24)
    name = models.TextField()
    tag = models.CharField(max_length=16, default="")
    boxes = models.PositiveIntegerField()
    checked = models.PositiveIntegerField(default=0)
    position = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["position", "pk"]
        constraints = [
            models.CheckConstraint(
                condition=Q(boxes__gte=1, checked__lte=F("boxes")), name="checked_within_boxes"
            ),
            models.UniqueConstraint(
                fields=["character"], condition=Q(category="life"), name="one_life"
            ),
        ]


class LedgerLine(Tracked):
    """Reward points earned (above 0) or spent. A character's lines add up to their Rewards."""

    CAMPAIGN = "character__campaign"

    character = models.ForeignKey(Character, models.CASCADE, related_name="ledger")
    points = models.IntegerField()
    reason = models.TextField()
    story = models.ForeignKey("campaigns.Story", models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]
