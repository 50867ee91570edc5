"""A story, who takes part in it, and its plan."""

from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from campaigns.models.base import InCampaign
from campaigns.models.campaign import Campaign, Membership
from campaigns.models.tracking import Tracked
from heartbreaker.rules.prep.kinds import Danger
from heartbreaker.rules.ruleset import Ruleset


class Story(Tracked):
    class Status(models.TextChoices):
        DRAFT = "draft"
        RUNNING = "running"
        ENDED = "ended"
        ABANDONED = "abandoned"

    class Gm(models.TextChoices):
        PERSON = "person"
        COMPUTER = "computer"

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
    gm = models.CharField(max_length=16, choices=Gm, default=Gm.PERSON)
    # What the computer was asked for.
    danger = models.CharField(max_length=16, default=Danger.FAIR.value)

    class Meta:
        constraints = [models.CheckConstraint(condition=Q(spent__lte=F("pool")), name="in_pool")]

    @property
    def is_draft(self) -> bool:
        return self.status == self.Status.DRAFT

    @property
    def is_running(self) -> bool:
        return self.status == self.Status.RUNNING

    @property
    def by_computer(self) -> bool:
        return self.gm == self.Gm.COMPUTER

    @property
    def is_sealed(self) -> bool:
        """The computer is still its GM, so the campaign's own only plays."""
        return self.by_computer and not self.ended_at

    @property
    def left(self) -> int:
        return self.pool - self.spent

    @property
    def rules(self) -> Ruleset:
        """A draft follows the campaign's options; starting it fixes them."""
        return self.campaign.rules if self.is_draft else Ruleset.load(self.ruleset)


class Participant(Tracked):
    CAMPAIGN = "story__campaign"

    story = models.ForeignKey(Story, models.CASCADE, related_name="participants", db_index=False)
    character = models.ForeignKey("characters.Character", models.CASCADE, related_name="parts")
    sitting_out = models.BooleanField(default=False)
    contributed = models.PositiveIntegerField(default=0)
    spent = models.PositiveIntegerField(default=0)
    # The notation of the sheet as it entered the story.
    sheet = models.TextField(default="")
    award = models.PositiveIntegerField(default=0)
    # An award that waits on what happens at death's door.
    held = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["story", "character"], name="part_once")]

    @property
    def living(self) -> bool:
        return self.character.status != self.character.Status.DEAD and not self.character.deleted_at

    @property
    def in_play(self) -> bool:
        """Whoever is not makes their unplayed encounters optional."""
        retired = self.character.status == self.character.Status.RETIRED
        return self.living and not retired and not self.sitting_out


class Scene(InCampaign):
    """The GM's prep. Revealing it shows what is `PUBLIC`, and never what is `SECRET`."""

    PUBLIC = ("title", "notes", "spot", "foe", "stakes")
    ENDINGS = ("won", "lost")
    SECRET = ("secrets", "clue", "loss", *ENDINGS)

    CAMPAIGN = "story__campaign"

    story = models.ForeignKey(Story, models.CASCADE, related_name="scenes")
    position = models.PositiveIntegerField(default=0)
    title = models.TextField(default="")
    # What is read aloud.
    notes = models.TextField(default="")
    spot = models.TextField(default="")
    foe = models.TextField(default="")
    stakes = models.TextField(default="")
    secrets = models.TextField(default="")
    # What the party learns by winning, and what losing brings.
    clue = models.TextField(default="")
    loss = models.TextField(default="")
    # How it is told afterwards, either way. The climax's are the story's endings.
    won = models.TextField(default="")
    lost = models.TextField(default="")
    revealed = models.BooleanField(default=False)
    # Of a scene that was drafted: its place in the story's shape, the key of its template, and
    # which of the terrain's spots and of the plot's clues it was given.
    beat = models.CharField(max_length=16, default="")
    prompt = models.CharField(max_length=80, default="")
    spot_number = models.PositiveSmallIntegerField(default=0)
    clue_number = models.PositiveSmallIntegerField(default=0)
    # The fields that the GM typed, by name, with spaces between. The others follow the plot.
    typed = models.TextField(default="")
    # Until the GM makes it their own, another draft may replace it.
    drafted = models.BooleanField(default=False)

    class Meta:
        ordering = ["position", "pk"]

    def visible_to(self, viewer: Membership) -> bool:
        return self.revealed or viewer.is_gm


class Encounter(Tracked):
    """A trait's required encounter, which is public, and the GM's prep on it, which is not.

    `title`, `notes` and `stones` are secret until `revealed`, and `scene` until that is revealed.
    One that a draft's sheet no longer asks for is kept as `lapsed`, in case it comes back.
    """

    CAMPAIGN = "story__campaign"

    story = models.ForeignKey(Story, models.CASCADE, related_name="encounters")
    character = models.ForeignKey("characters.Character", models.CASCADE, related_name="encounters")
    trait = models.ForeignKey("characters.Trait", models.SET_NULL, null=True, related_name="+")
    category = models.CharField(max_length=24)
    name = models.TextField()
    tag = models.CharField(max_length=16, default="")
    item = models.TextField(default="")
    boxes = models.PositiveIntegerField()
    lapsed = models.BooleanField(default=False)
    played = models.BooleanField(default=False)
    title = models.TextField(default="")
    notes = models.TextField(default="")
    stones = models.PositiveIntegerField(null=True)
    scene = models.ForeignKey(Scene, models.SET_NULL, null=True, related_name="encounters")
    place = models.PositiveIntegerField(default=0)
    revealed = models.BooleanField(default=False)
    # The keys of the prompt that was taken, and of the last one that was passed over.
    prompt = models.CharField(max_length=80, default="")
    passed = models.CharField(max_length=80, default="")
    # What a draft wrote, and so another draft may replace.
    drafted_text = models.BooleanField(default=False)
    drafted_stones = models.BooleanField(default=False)

    def visible_to(self, viewer: Membership) -> bool:
        return not self.lapsed
