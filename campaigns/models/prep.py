"""What the GM's workbench keeps beside scenes and encounters. All of it is the GM's alone."""

from django.db import models

from campaigns.models.base import InCampaign
from campaigns.models.campaign import Campaign, Membership
from campaigns.models.story import Encounter, Scene
from heartbreaker.accounts.models import new_code


class ForTheGm(InCampaign):
    class Meta:
        abstract = True

    def visible_to(self, viewer: Membership) -> bool:
        return viewer.is_gm


class Allotment(ForTheGm):
    """Stones planned against a character in a scene that holds none of their encounters."""

    CAMPAIGN = "scene__story__campaign"

    scene = models.ForeignKey(Scene, models.CASCADE, related_name="allotments", db_index=False)
    character = models.ForeignKey("characters.Character", models.CASCADE, related_name="+")
    stones = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["scene", "character"], name="allotted_once")]


class EarlierDraft(ForTheGm):
    """What the draft before the latest had given an encounter, for the latest to be undone."""

    CAMPAIGN = "encounter__story__campaign"

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="+")
    text = models.JSONField(null=True)
    stones = models.PositiveIntegerField(null=True)
    scene = models.JSONField(null=True)
    place = models.PositiveIntegerField(default=0)


class OwnPrompt(ForTheGm):
    """A prompt that a campaign has added to the stock."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="prompts")
    key = models.CharField(max_length=80, default=new_code)
    category = models.CharField(max_length=24)
    slant = models.CharField(max_length=16, default="any")
    title = models.TextField()
    text = models.TextField()

    class Meta:
        ordering = ["pk"]
        verbose_name = "prompt"
