"""A conflict, and each character's side of it."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from campaigns.models.session import Session
from campaigns.models.story import Story
from campaigns.models.tracking import Tracked


class Conflict(Tracked):
    class Status(models.TextChoices):
        OPEN = "open"
        CLOSED = "closed"
        VOID = "void"

    CAMPAIGN = "story__campaign"

    story = models.ForeignKey(Story, models.CASCADE, related_name="conflicts")
    session = models.ForeignKey(Session, models.CASCADE, related_name="conflicts")
    title = models.TextField(default="")
    stakes = models.TextField(default="")
    status = models.CharField(max_length=16, choices=Status, default=Status.OPEN)
    opened_at = models.DateTimeField(default=timezone.now)


class Contest(Tracked):
    """One character's side. `resolved` is also set when the conflict is voided."""

    CAMPAIGN = "conflict__story__campaign"

    conflict = models.ForeignKey(Conflict, models.CASCADE, related_name="contests")
    character = models.ForeignKey("characters.Character", models.CASCADE, related_name="contests")
    resolved = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["character"], condition=Q(resolved=False), name="one_conflict_at_a_time"
            )
        ]
