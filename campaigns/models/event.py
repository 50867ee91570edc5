"""The log, which feeds the chronicle, undo, live updates and webhooks."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from campaigns.models.base import InCampaign
from campaigns.models.campaign import Campaign, Membership


class Audience(models.TextChoices):
    TABLE = "table"
    GM = "gm"
    ACTOR = "actor"
    NOBODY = "nobody"


class Undo(models.TextChoices):
    """Who may undo an act. One that changes only words is for its `AUTHOR` alone."""

    NOBODY = "nobody"
    GM = "gm"
    OWNER = "owner"
    AUTHOR = "author"


STANDING = ~Q(undo=Undo.NOBODY) & Q(undone=False)
OF_PLAY = STANDING & ~Q(undo=Undo.AUTHOR)
FOLLOWING = Q(about__gt="")


class Event(InCampaign):
    """One sentence of the log. Read it in order of `seq`: on PostgreSQL, ids commit out of order.

    One command is one act, and may say several things. `act` is the `seq` of the first of them,
    and the one that can be undone carries all of the act's `changes`.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="events", db_index=False)
    seq = models.PositiveBigIntegerField()
    act = models.PositiveBigIntegerField()
    at = models.DateTimeField(default=timezone.now)
    kind = models.CharField(max_length=48)
    text = models.TextField()
    data = models.JSONField(default=dict)
    actor = models.ForeignKey(Membership, models.SET_NULL, null=True, related_name="+")
    audience = models.CharField(max_length=8, choices=Audience, default=Audience.TABLE)
    # Of a line about something that can be hidden: the key of `data` that holds its id, and the
    # line's audience while it is not.
    about = models.CharField(max_length=16, default="")
    meant_for = models.CharField(max_length=8, choices=Audience, default=Audience.TABLE)
    session = models.ForeignKey(
        "Session", models.SET_NULL, null=True, related_name="events", db_index=False
    )
    story = models.ForeignKey(
        "Story", models.SET_NULL, null=True, related_name="events", db_index=False
    )
    conflict = models.ForeignKey("Conflict", models.SET_NULL, null=True, related_name="events")
    undo = models.CharField(max_length=8, choices=Undo, default=Undo.NOBODY)
    changes = models.JSONField(default=list)
    undone = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "seq"], name="seq_once")]
        indexes = [
            models.Index(fields=["story", "campaign", "seq"], name="story_in_order"),
            models.Index(fields=["session", "campaign", "seq"], name="session_in_order"),
            models.Index(fields=["campaign", "seq"], condition=STANDING, name="standing_acts"),
            models.Index(fields=["campaign", "about"], condition=FOLLOWING, name="following"),
        ]

    def __str__(self) -> str:
        return f"{self.seq}: {self.kind}"

    def visible_to(self, viewer: Membership) -> bool:
        if self.audience == Audience.ACTOR:
            return self.actor_id == viewer.pk
        return self.audience == Audience.TABLE or (self.audience == Audience.GM and viewer.is_gm)


class Involvement(InCampaign):
    """That an event concerns a character. It repeats `seq`, so that one index gives a history."""

    CAMPAIGN = "character__campaign"

    event = models.ForeignKey(Event, models.CASCADE, related_name="involved")
    character = models.ForeignKey(
        "characters.Character", models.CASCADE, related_name="involvements", db_index=False
    )
    seq = models.PositiveBigIntegerField()

    class Meta:
        indexes = [models.Index(fields=["character", "seq"], name="history")]
