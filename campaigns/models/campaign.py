"""A campaign, the people in it, and the links that let them in."""

from copy import copy
from typing import Literal

from django.db import models
from django.utils import timezone

from campaigns.models.base import InCampaign
from heartbreaker.accounts.models import User, new_code
from heartbreaker.rules.ruleset import Ruleset


class Campaign(InCampaign):
    """A stand-alone game of Achilles' Heel has one too, for its members, its lock and its log."""

    CAMPAIGN = "pk"

    name = models.TextField()
    ruleset = models.JSONField(default=dict)
    seq = models.PositiveBigIntegerField(default=0)
    standalone = models.BooleanField(default=False)
    paused = models.BooleanField(default=False)
    next_evening = models.DateTimeField(null=True)
    created_at = models.DateTimeField(default=timezone.now)
    deleted_at = models.DateTimeField(null=True)

    @property
    def rules(self) -> Ruleset:
        return Ruleset.load(self.ruleset)

    def visible_to(self, viewer: "Membership") -> bool:
        return not self.standalone


class Role(models.TextChoices):
    GM = "gm", "GM"
    PLAYER = "player"
    SPECTATOR = "spectator"


class Membership(InCampaign):
    """Someone at the table: the actor of every command, and the viewer of every query.

    It outlives its account and its removal, so that characters and the log keep their names.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="memberships")
    name = models.TextField()
    role = models.CharField(max_length=16, choices=Role, default=Role.PLAYER)
    removed = models.BooleanField(default=False)
    joined_at = models.DateTimeField(default=timezone.now)

    stood_aside = False

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="member_once")]

    @classmethod
    def stand_in(cls, campaign: Campaign, role: Role) -> "Membership":
        """Nobody in particular, who owns nothing and cannot act: a TV, or "view as player"."""
        return cls(pk=0, campaign=campaign, role=role, name=role.label)

    @classmethod
    def computer(cls, campaign: Campaign) -> "Membership":
        """The GM of a computer's story. It acts only within a member's act."""
        return cls(pk=0, campaign=campaign, role=Role.GM, name="The computer")

    def as_player(self) -> "Membership":
        """The same person in a computer's story, where the campaign's GM only plays."""
        if not self.is_gm:
            return self
        player = copy(self)
        player.role, player.stood_aside = Role.PLAYER, True
        return player

    def visible_to(self, viewer: "Membership") -> bool:
        return not self.removed and not viewer.campaign.standalone

    @property
    def is_stand_in(self) -> bool:
        return self.pk == 0

    @property
    def account(self) -> Literal["full", "guest", "none"]:
        return "none" if not self.user else "guest" if self.user.is_guest else "full"

    @property
    def is_gm(self) -> bool:
        return self.role == Role.GM

    @property
    def hosts(self) -> bool:
        """Is the campaign's GM, even while playing in a computer's story."""
        return self.is_gm or self.stood_aside

    @property
    def plays(self) -> bool:
        return self.role != Role.SPECTATOR


class Invitation(InCampaign):
    class Kind(models.TextChoices):
        JOIN = "join"
        REENTRY = "reentry"
        DEMO = "demo"
        TABLE = "table"
        SEAT = "seat"
        WATCH = "watch"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invitations")
    kind = models.CharField(max_length=16, choices=Kind, default=Kind.JOIN)
    code = models.CharField(max_length=64, unique=True, default=new_code)
    member = models.ForeignKey(Membership, models.CASCADE, null=True, related_name="+")
    session = models.ForeignKey("Session", models.CASCADE, null=True, related_name="invitations")
    created_at = models.DateTimeField(default=timezone.now)

    def visible_to(self, viewer: Membership) -> bool:
        return viewer.is_gm


class ReturnRequest(InCampaign):
    """Someone says that a guest's place is theirs. Their screen and the GM's both show `code`."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        APPROVED = "approved"
        REFUSED = "refused"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="return_requests")
    invitation = models.ForeignKey(Invitation, models.CASCADE, related_name="+")
    member = models.ForeignKey(Membership, models.CASCADE, related_name="+")
    # The digest of a secret that only the asking browser holds.
    browser = models.CharField(max_length=64)
    code = models.CharField(max_length=8)
    status = models.CharField(max_length=16, choices=Status, default=Status.WAITING)
    created_at = models.DateTimeField(default=timezone.now)

    def visible_to(self, viewer: Membership) -> bool:
        return viewer.is_gm
