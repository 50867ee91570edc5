"""What Achilles' Heel adds to a session and its two seats. Nothing in it can be undone."""

from django.db import models
from django.db.models import F, Q

from campaigns.models.base import InCampaign
from campaigns.models.campaign import Membership
from campaigns.models.session import Seat, Session

TOKEN = "token"
"""The kind of `Holding` that a seat's tokens are."""


class HeelMode(models.TextChoices):
    TWO_DEVICES = "two_devices"
    ONE_DEVICE = "one_device"
    COMPUTER = "computer"


class Heel(InCampaign):
    """On one device a member holds both seats. The computer's seat has no member."""

    CAMPAIGN = "session__campaign"

    session = models.OneToOneField(Session, models.CASCADE, related_name="heel")
    mode = models.CharField(max_length=16, choices=HeelMode, default=HeelMode.TWO_DEVICES)
    easy = models.BooleanField(default=False)
    slips_return = models.BooleanField(default=False)
    dealt = models.BooleanField(default=False)
    strikes = models.PositiveSmallIntegerField(default=0)
    conceded = models.CharField(max_length=16, default="")
    abandoned = models.BooleanField(default=False)
    # Whether that player has asked for their remaining blows to be told for them.
    hero_told_for = models.BooleanField(default=False)
    villain_told_for = models.BooleanField(default=False)
    previous = models.OneToOneField("self", models.SET_NULL, null=True, related_name="rematch")

    class Meta:
        verbose_name = "game"


class Slip(InCampaign):
    CAMPAIGN = "game__session__campaign"

    game = models.ForeignKey(Heel, models.CASCADE, related_name="slips", db_index=False)
    number = models.PositiveSmallIntegerField()
    text = models.TextField(default="")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="slip_once")]


class Note(InCampaign):
    """That a player noted a slip: the game's only secret, so it has a table to itself."""

    CAMPAIGN = "seat__session__campaign"

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="notes", db_index=False)
    slip = models.PositiveSmallIntegerField()

    class Meta:
        ordering = ["slip"]
        constraints = [models.UniqueConstraint(fields=["seat", "slip"], name="noted_once")]

    def visible_to(self, viewer: Membership) -> bool:
        """A player learns their own from the game's query, and from nowhere else."""
        return self.seat.session.ended_at is not None


class Episode(InCampaign):
    """`staked` tokens lie on the `first` slip, and the rest of the episode's on the `second`."""

    CAMPAIGN = "game__session__campaign"

    game = models.ForeignKey(Heel, models.CASCADE, related_name="episodes", db_index=False)
    number = models.PositiveSmallIntegerField()
    first = models.PositiveSmallIntegerField()
    second = models.PositiveSmallIntegerField()
    staked = models.PositiveSmallIntegerField(null=True)
    picked = models.PositiveSmallIntegerField(null=True)
    weakness = models.BooleanField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="episode_once"),
            models.CheckConstraint(condition=Q(staked__lte=F("number")), name="stake_in_episode"),
            models.CheckConstraint(
                condition=Q(picked=F("first")) | Q(picked=F("second")), name="picked_was_drawn"
            ),
        ]


class Caption(InCampaign):
    """Narration. `number` is that of its episode or strike, or 0 for a part that comes once."""

    CAMPAIGN = "game__session__campaign"

    game = models.ForeignKey(Heel, models.CASCADE, related_name="captions", db_index=False)
    part = models.CharField(max_length=16)
    number = models.PositiveSmallIntegerField(default=0)
    text = models.TextField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "part", "number"], name="caption_once")
        ]
