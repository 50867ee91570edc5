from django.db import models

from campaigns.models.base import InCampaign
from campaigns.models.campaign import Campaign


class Authorship(models.Model):
    """Who wrote each sentence of a row that several people can edit. It holds none of the words.

    `row` is a model's label and an id. `writers` gives a member's id for a sentence's checksum.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    row = models.CharField(max_length=64)
    writers = models.JSONField(default=dict)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "row"], name="authored_once")]

    def __str__(self) -> str:
        return self.row

    @classmethod
    def of(cls, campaign: int, row: InCampaign) -> "Authorship":
        """Unsaved and empty if nothing has been noted."""
        which = {"campaign_id": campaign, "row": f"{row._meta.label} {row.pk}"}
        return cls.objects.filter(**which).first() or cls(**which)
