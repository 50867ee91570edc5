from django.db import models
from django.utils import timezone

from campaigns.models.base import InCampaign
from campaigns.models.campaign import Campaign, Membership


class Occasion(models.TextChoices):
    """A moment of play that asks "What happened?"."""

    CONFLICT = "conflict"
    DEATH = "death"
    SESSION = "session"
    STORY = "story"


class Recollection(InCampaign):
    """What someone added to the chronicle. It is read after the log's line number `seq`.

    With an `occasion` it is narration. It is not `Tracked`, so it outlives an undo of that act.
    """

    campaign = models.ForeignKey(
        Campaign, models.CASCADE, related_name="recollections", db_index=False
    )
    author = models.ForeignKey(Membership, models.CASCADE, related_name="+")
    story = models.ForeignKey("Story", models.SET_NULL, null=True, related_name="+")
    session = models.ForeignKey("Session", models.SET_NULL, null=True, related_name="+")
    conflict = models.ForeignKey("Conflict", models.SET_NULL, null=True, related_name="narrations")
    occasion = models.CharField(max_length=16, choices=Occasion, default="", blank=True)
    seq = models.PositiveBigIntegerField()
    text = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["seq", "pk"]
        indexes = [models.Index(fields=["campaign", "seq"], name="recollections_in_order")]
