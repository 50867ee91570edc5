from django.db import models
from django.db.models import F, Q

from campaigns.models.campaign import Campaign, Membership
from campaigns.models.event import FOLLOWING
from campaigns.models.story import Story
from campaigns.models.tracking import Tracked


class Clock(Tracked):
    """Trouble that comes a step at a time. It is the GM's alone until it is `shown`.

    One that has a `story` is the doom of that story's plot.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="clocks")
    story = models.OneToOneField(Story, models.CASCADE, null=True, related_name="doom")
    name = models.TextField()
    size = models.PositiveSmallIntegerField()
    filled = models.PositiveSmallIntegerField(default=0)
    shown = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [models.CheckConstraint(condition=Q(filled__lte=F("size")), name="on_dial")]

    @property
    def withheld(self) -> list[str]:
        """The steps of a doom whose ticks were taken back, in the words that they were told in."""
        lines = self.campaign.events.filter(FOLLOWING, about="clock", data__clock=self.pk)
        ahead = lines.filter(data__filled__gt=self.filled).values_list("data", flat=True)
        return [str(data["omen"]) for data in ahead if data.get("omen")]

    def visible_to(self, viewer: Membership) -> bool:
        return self.shown or viewer.is_gm
