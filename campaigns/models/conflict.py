"""A conflict, each character's side of it, and the dice and stones that lie there."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from campaigns.models.session import Session
from campaigns.models.story import Encounter, Scene, Story
from campaigns.models.tracking import Tracked
from heartbreaker.rules.conflict import Result, Roll
from heartbreaker.rules.dice import DieKind
from heartbreaker.rules.ratings import Token


def _choices(kinds: type[Result | Roll | DieKind | Token]) -> list[tuple[str, str]]:
    return [(kind.value, kind.value) for kind in kinds]


class Conflict(Tracked):
    """`scene` is the GM's prep: whether it has one is secret."""

    class Status(models.TextChoices):
        OPEN = "open"
        CLOSED = "closed"
        VOID = "void"

    CAMPAIGN = "story__campaign"

    story = models.ForeignKey(Story, models.CASCADE, related_name="conflicts")
    session = models.ForeignKey(Session, models.CASCADE, related_name="conflicts")
    scene = models.ForeignKey(Scene, models.SET_NULL, null=True, related_name="conflicts")
    title = models.TextField(default="")
    foe = models.TextField(default="")
    stakes = models.TextField(default="")
    status = models.CharField(max_length=16, choices=Status, default=Status.OPEN)
    opened_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["pk"]


class EncounterLink(Tracked):
    """That a conflict plays a required encounter."""

    CAMPAIGN = "conflict__story__campaign"

    conflict = models.ForeignKey(Conflict, models.CASCADE, related_name="links")
    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="links")

    class Meta:
        ordering = ["pk"]


class Contest(Tracked):
    """One character's side. `resolved` is also set when the conflict is voided."""

    CAMPAIGN = "conflict__story__campaign"

    conflict = models.ForeignKey(Conflict, models.CASCADE, related_name="contests")
    character = models.ForeignKey("characters.Character", models.CASCADE, related_name="contests")
    stones = models.PositiveIntegerField(default=0)
    burdened = models.BooleanField(default=False)
    standing = models.BooleanField(default=False)
    resolved = models.BooleanField(default=False)
    result = models.CharField(max_length=16, choices=_choices(Result), default=Result.OPEN.value)
    spared = models.PositiveIntegerField(default=0)
    life_lost = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["character"], condition=Q(resolved=False), name="one_conflict_at_a_time"
            )
        ]


class RolledDie(Tracked):
    """`trait` is the name of what was drawn on, and `why` the player's justification."""

    CAMPAIGN = "contest__conflict__story__campaign"

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="dice")
    roll = models.CharField(max_length=16, choices=_choices(Roll))
    face = models.PositiveSmallIntegerField()
    kind = models.CharField(max_length=8, choices=_choices(DieKind), default=DieKind.PLAIN.value)
    trait = models.TextField(default="")
    why = models.TextField(default="")

    class Meta:
        ordering = ["pk"]
        verbose_name = "die"
        constraints = [models.CheckConstraint(condition=Q(face__range=(1, 6)), name="six_sided")]


class Cast(Tracked):
    """A stone or die from `character`'s hand. A Law or Chaos die names the die that it replaced."""

    CAMPAIGN = "contest__conflict__story__campaign"

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="casts")
    character = models.ForeignKey("characters.Character", models.CASCADE, related_name="casts")
    kind = models.CharField(max_length=8, choices=_choices(Token))
    die = models.ForeignKey(RolledDie, models.CASCADE, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]
