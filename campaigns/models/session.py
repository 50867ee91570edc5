"""A sitting of either game: who has a seat, and what each seat holds."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from campaigns.models.campaign import Campaign, Membership
from campaigns.models.tracking import Tracked
from heartbreaker.rules.ruleset import Ruleset


class Game(models.TextChoices):
    HEARTBREAKER = "heartbreaker"
    HEEL = "heel"


OPEN_EVENING = Q(game=Game.HEARTBREAKER, ended_at=None)


class Session(Tracked):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="sessions")
    game = models.CharField(max_length=16, choices=Game, default=Game.HEARTBREAKER)
    number = models.PositiveIntegerField(default=1)
    ruleset = models.JSONField(default=dict)
    opened_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign"], condition=OPEN_EVENING, name="one_evening")
        ]

    @property
    def rules(self) -> Ruleset:
        """The options as they stood when it opened."""
        return Ruleset.load(self.ruleset)


class Seat(Tracked):
    """A character's place for an evening, or the hero's or the villain's in Achilles' Heel."""

    CAMPAIGN = "session__campaign"

    session = models.ForeignKey(Session, models.CASCADE, related_name="seats")
    member = models.ForeignKey(Membership, models.SET_NULL, null=True, related_name="seats")
    character = models.ForeignKey(
        "characters.Character", models.SET_NULL, null=True, related_name="seats"
    )
    role = models.CharField(max_length=16, default="")
    persona = models.TextField(default="")
    # What the reckoning came to, once the session has ended.
    burden = models.PositiveIntegerField(default=0)
    waived = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["session", "character"], name="seated_once"),
            models.UniqueConstraint(
                fields=["session", "role"], condition=~Q(role=""), name="one_seat_a_role"
            ),
        ]


class Holding(Tracked):
    """How many stones, dice or tokens of one kind a seat has in hand."""

    CAMPAIGN = "seat__session__campaign"

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="holdings", db_index=False)
    kind = models.CharField(max_length=16)
    count = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["seat", "kind"], name="one_pile_a_kind")]
