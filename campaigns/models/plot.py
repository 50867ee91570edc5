"""What is really going on in a story. It is the GM's alone."""

from django.db import models

from campaigns.models.journal import Entry
from campaigns.models.prep import ForTheGm
from campaigns.models.story import Story


class Plot(ForTheGm):
    """A story has none until it is drafted or its plot is edited. Until then one is suggested."""

    class Fate(models.TextChoices):
        """What became of the villain. One who escaped is offered again."""

        UNKNOWN = "", "Not known"
        DEFEATED = "defeated", "Defeated"
        ESCAPED = "escaped", "Got away"

    CAMPAIGN = "story__campaign"

    story = models.OneToOneField(Story, models.CASCADE, related_name="plot")
    kind = models.CharField(max_length=16)
    terrain = models.CharField(max_length=16)
    place = models.TextField(default="")
    villain = models.TextField(default="")
    servants = models.TextField(default="")
    prize = models.TextField(default="")
    aim = models.TextField(default="")
    secret = models.TextField(default="")
    doom_1 = models.TextField(default="")
    doom_2 = models.TextField(default="")
    doom_3 = models.TextField(default="")
    notes = models.TextField(default="")
    # The key of the scheme that the aim, the secret, the doom and the clues come from.
    scheme = models.CharField(max_length=80, default="")
    # The parts that the GM typed, by name, with spaces between. The others follow them.
    typed = models.TextField(default="")
    # What the latest draft was asked for.
    danger = models.CharField(max_length=16, default="")
    fate = models.CharField(max_length=16, choices=Fate, default=Fate.UNKNOWN)
    villain_entry = models.ForeignKey(Entry, models.SET_NULL, null=True, related_name="+")
    place_entry = models.ForeignKey(Entry, models.SET_NULL, null=True, related_name="+")

    @property
    def doom(self) -> list[str]:
        return [self.doom_1, self.doom_2, self.doom_3]
