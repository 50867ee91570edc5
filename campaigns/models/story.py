"""A story, who takes part in it, and its plan."""

from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from campaigns.models.base import InCampaign
from campaigns.models.campaign import Campaign, Membership
from campaigns.models.tracking import Tracked
from heartbreaker.rules.ruleset import Ruleset


class Story(Tracked):
    class Status(models.TextChoices):
        DRAFT = "draft"
        RUNNING = "running"
        ENDED = "ended"
        ABANDONED = "abandoned"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="stories")
    framed_by = models.ForeignKey(Membership, models.SET_NULL, null=True, related_name="+")
    title = models.TextField()
    setting = models.TextField(default="")
    premise = models.TextField(default="")
    status = models.CharField(max_length=16, choices=Status, default=Status.DRAFT)
    ruleset = models.JSONField(default=dict)
    pool = models.PositiveIntegerField(default=0)
    spent = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.CheckConstraint(condition=Q(spent__lte=F("pool")), name="in_pool")]

    @property
    def left(self) -> int:
        return self.pool - self.spent

    @property
    def rules(self) -> Ruleset:
        """A draft follows the campaign's options; starting it fixes them."""
        draft = self.status == self.Status.DRAFT
        return self.campaign.rules if draft else Ruleset.load(self.ruleset)


class Participant(Tracked):
    CAMPAIGN = "story__campaign"

    story = models.ForeignKey(Story, models.CASCADE, related_name="participants", db_index=False)
    character = models.ForeignKey("characters.Character", models.CASCADE, related_name="parts")
    sitting_out = models.BooleanField(default=False)
    contributed = models.PositiveIntegerField(default=0)
    spent = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["story", "character"], name="part_once")]


class Scene(InCampaign):
    """The GM's prep, and secret until it is revealed."""

    CAMPAIGN = "story__campaign"

    story = models.ForeignKey(Story, models.CASCADE, related_name="scenes")
    position = models.PositiveIntegerField(default=0)
    title = models.TextField(default="")
    notes = models.TextField(default="")
    revealed = models.BooleanField(default=False)

    class Meta:
        ordering = ["position", "pk"]

    def visible_to(self, viewer: Membership) -> bool:
        return self.revealed or viewer.is_gm


class Encounter(Tracked):
    """A trait's required encounter. `title`, `notes`, `stones` and `scene` are secret prep.

    One that a draft's sheet no longer asks for is kept as `lapsed`, in case it comes back.
    """

    CAMPAIGN = "story__campaign"

    story = models.ForeignKey(Story, models.CASCADE, related_name="encounters")
    character = models.ForeignKey("characters.Character", models.CASCADE, related_name="encounters")
    trait = models.ForeignKey("characters.Trait", models.SET_NULL, null=True, related_name="+")
    category = models.CharField(max_length=24)
    name = models.TextField()
    boxes = models.PositiveIntegerField()
    lapsed = models.BooleanField(default=False)
    played = models.BooleanField(default=False)
    title = models.TextField(default="")
    notes = models.TextField(default="")
    stones = models.PositiveIntegerField(null=True)
    scene = models.ForeignKey(Scene, models.SET_NULL, null=True, related_name="encounters")

    def visible_to(self, viewer: Membership) -> bool:
        return not self.lapsed
