"""The journal. An entry is a stack of passages, each with its own readers and its own edit form,
so nobody's edit ever holds, or can erase, words that they may not see.
"""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from campaigns.models.authorship import Authorship
from campaigns.models.base import InCampaign
from campaigns.models.campaign import Campaign, Membership, Role
from campaigns.models.tracking import Tracked, Values

ENTRY_OR_CHARACTER = Q(entry=None, character__isnull=False) | Q(entry__isnull=False, character=None)


class Secrecy(models.TextChoices):
    PUBLIC = "public", "Everyone"
    GM = "gm", "GM only"
    OWN = "own", "Only me"


class EntryKind(models.TextChoices):
    PERSON = "person"
    PLACE = "place"
    THING = "thing"
    NOTE = "note"


def may_read(viewer: Membership, secrecy: str, author: int | None) -> bool:
    if secrecy == Secrecy.OWN:
        return author == viewer.pk
    return secrecy == Secrecy.PUBLIC or viewer.is_gm


def narrowest(*secrecies: str | None) -> Secrecy:
    return next((each for each in (Secrecy.OWN, Secrecy.GM) if each in secrecies), Secrecy.PUBLIC)


class Written(InCampaign):
    author = models.ForeignKey(Membership, models.CASCADE, related_name="+")
    secrecy = models.CharField(max_length=8, choices=Secrecy, default=Secrecy.PUBLIC)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True

    def visible_to(self, viewer: Membership) -> bool:
        return may_read(viewer, self.secrecy, self.author_id)


class Entry(Written):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="entries")
    kind = models.CharField(max_length=8, choices=EntryKind, default=EntryKind.NOTE)
    name = models.TextField()
    # The digest of its `Portrait`, so that a list can show pictures without reading them.
    portrait = models.CharField(max_length=16, default="")
    # Set on an entry that keeps someone's secret passages while their own is deleted or hidden.
    shelter_for = models.ForeignKey("self", models.SET_NULL, null=True, related_name="shelters")
    deleted_at = models.DateTimeField(null=True)
    deleted_by_gm = models.BooleanField(default=False)

    def visible_to(self, viewer: Membership) -> bool:
        return super().visible_to(viewer) and (viewer.is_gm or not self.deleted_by_gm)


class Passage(Written):
    CAMPAIGN = "entry__campaign"

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="passages")
    text = models.TextField()
    edited_by = models.ForeignKey(Membership, models.SET_NULL, null=True, related_name="+")
    edited_at = models.DateTimeField(null=True)
    removed_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["pk"]

    def visible_to(self, viewer: Membership) -> bool:
        """A removed one is left to the GM, and to its last writer unless a GM wrote in it."""
        readable = super().visible_to(viewer) and self.entry.visible_to(viewer)
        if not readable or not self.removed_at or viewer.is_gm:
            return readable
        writer = self.edited_by_id or self.author_id
        return viewer.pk == writer and not self._holds_a_gms_words()

    def is_all_by(self, member: Membership) -> bool:
        writers = {self.author_id, self.edited_by_id or self.author_id}
        return writers == {member.pk} and not self.versions.exclude(writer=member).exists()

    def _holds_a_gms_words(self) -> bool:
        """Its `Authorship` names a GM once their version is erased, or they stand down."""
        by_gm = self.author.is_gm or self.versions.filter(writer__role=Role.GM).exists()
        return by_gm or Authorship.of(self.entry.campaign_id, self).names_a_gm


class PassageVersion(Written):
    """An earlier wording, by `writer`. Its `author` is the passage's, who reads it if it is OWN."""

    CAMPAIGN = "passage__entry__campaign"

    passage = models.ForeignKey(Passage, models.CASCADE, related_name="versions")
    writer = models.ForeignKey(Membership, models.CASCADE, related_name="+")
    text = models.TextField()

    class Meta:
        ordering = ["-pk"]

    def visible_to(self, viewer: Membership) -> bool:
        return super().visible_to(viewer) and self.passage.visible_to(viewer)


class Mention(InCampaign):
    """What `@label` meant when the passage was written."""

    CAMPAIGN = "passage__entry__campaign"

    passage = models.ForeignKey(Passage, models.CASCADE, related_name="mentions")
    label = models.TextField()
    entry = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="mentions")
    character = models.ForeignKey(
        "characters.Character", models.CASCADE, null=True, related_name="mentions"
    )

    class Meta:
        constraints = [models.CheckConstraint(condition=ENTRY_OR_CHARACTER, name="mentions_one")]

    def visible_to(self, viewer: Membership) -> bool:
        target = self.entry or self.character
        return bool(target and target.visible_to(viewer) and self.passage.visible_to(viewer))


class TraitLink(Tracked):
    """That a Connection trait is about this entry. Tracked, so it returns with an undone trait."""

    CAMPAIGN = "entry__campaign"

    trait = models.ForeignKey(
        "characters.Trait", models.CASCADE, related_name="links", db_index=False
    )
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="links")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["trait", "entry"], name="linked_once")]

    @classmethod
    def can_return(cls, values: Values) -> bool:
        return Entry.objects.filter(pk=values["entry_id"]).exists()

    def visible_to(self, viewer: Membership) -> bool:
        return self.entry.visible_to(viewer)
