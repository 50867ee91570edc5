from django.db import models

from campaigns.models.campaign import Membership


class Presence(models.Model):
    """That a member has the campaign open, as some worker last noted. It lapses at `until`."""

    member = models.OneToOneField(Membership, models.CASCADE, related_name="presence")
    until = models.DateTimeField()

    def __str__(self) -> str:
        return f"Member {self.member_id}"
