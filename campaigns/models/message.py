"""What people say at the table."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from campaigns.models.base import InCampaign
from campaigns.models.campaign import Campaign, Membership
from campaigns.models.tracking import Tracked


class Message(Tracked):
    """A line of the feed. Its place is that of the log's event number `seq`.

    `speaker` is the name that it goes under: a character's, one of the GM's people, or the
    author's own. Narration that has no `author` is the computer's, and goes if its act is undone.
    """

    class Kind(models.TextChoices):
        TALK = "talk"
        SPEECH = "speech"
        NARRATION = "narration"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="messages", db_index=False)
    seq = models.PositiveBigIntegerField()
    kind = models.CharField(max_length=16, choices=Kind, default=Kind.TALK)
    author = models.ForeignKey(
        Membership, models.CASCADE, null=True, related_name="+", db_index=False
    )
    character = models.ForeignKey(
        "characters.Character", models.SET_NULL, null=True, related_name="+"
    )
    speaker = models.TextField(default="")
    text = models.TextField()
    whispered = models.BooleanField(default=False)
    mended_by = models.ForeignKey(Membership, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "seq"], name="said_once")]
        indexes = [models.Index(fields=["author", "created_at"], name="said_lately")]

    def visible_to(self, viewer: Membership) -> bool:
        if not self.whispered or self.author_id == viewer.pk:
            return True
        return self.hearers.filter(member=viewer.pk).exists()


FICTION = Q(whispered=False, kind__in=[Message.Kind.SPEECH, Message.Kind.NARRATION])
"""The messages that go on to the chronicle."""


class Hearer(InCampaign):
    """Someone to whom a message was whispered."""

    CAMPAIGN = "message__campaign"

    message = models.ForeignKey(Message, models.CASCADE, related_name="hearers", db_index=False)
    member = models.ForeignKey(Membership, models.CASCADE, related_name="+")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["message", "member"], name="heard_once")]
