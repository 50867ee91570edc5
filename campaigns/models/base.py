from datetime import timedelta
from typing import TYPE_CHECKING, ClassVar, Self

from django.db import models

if TYPE_CHECKING:
    from campaigns.models.campaign import Membership

KEPT_FOR = timedelta(days=30)
"""How long a deleted campaign, character or entry can be restored."""


class InCampaign(models.Model):
    """Anything that a route or a command can be given: it is only ever shown to members."""

    CAMPAIGN: ClassVar[str] = "campaign"
    """The lookup that leads from this model to its campaign."""

    class Meta:
        abstract = True

    def __str__(self) -> str:
        """Its name or title, where it has one."""
        label = vars(self).get("name") or vars(self).get("title")
        return label or f"{self._meta.verbose_name} {self.pk}"

    def become(self, fresh: Self) -> None:
        """Takes on a newer reading of the same row, and forgets what the old one had cached."""
        self.__dict__ = fresh.__dict__

    def visible_to(self, viewer: "Membership") -> bool:
        """False makes it a 404, exactly as if it did not exist."""
        return True
