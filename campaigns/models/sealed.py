from django.db import models

from campaigns.models.base import InCampaign
from campaigns.models.campaign import Membership
from campaigns.models.story import Story


class SealedDraft(InCampaign):
    """What the computer has drafted for its story and not yet shown.

    It is kept apart from the plot and the scenes, so that no query, of today or later, can show it.
    """

    CAMPAIGN = "story__campaign"

    story = models.OneToOneField(Story, models.CASCADE, related_name="sealed")
    seed = models.PositiveIntegerField()
    # A digest of the frame, the sheets and the options that it was drafted for.
    drafted_for = models.CharField(max_length=64, default="")
    # The plot's secret fields, by name.
    plot = models.JSONField(default=dict)
    # The secret fields of each scene that has been dealt, by the scene's id.
    dealt = models.JSONField(default=dict)
    # The scenes to come, in order: each one's `fields`, and its `encounters`' prep by their ids.
    to_come = models.JSONField(default=list)

    def visible_to(self, viewer: Membership) -> bool:
        return False
