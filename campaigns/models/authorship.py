import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from zlib import crc32

from django.db import models

from campaigns.models.base import InCampaign
from campaigns.models.campaign import Campaign
from heartbreaker.text.splitting import sentences

BATCH = 500
_MARKS = re.compile(r"^(?:> *|(?:[-+*]|#{1,6}|\d{1,2}\)|\[[ xX]\]) +)+(?=\S)")


def unmarked(sentence: str) -> str:
    """Nobody makes a sentence their own by numbering it, ticking it or giving it a bullet."""
    return _MARKS.sub("", sentence)


def checksum_of(sentence: str) -> str:
    return f"{crc32(sentence.encode()):x}"


def by_checksum(texts: Iterable[str]) -> dict[str, str]:
    return {checksum_of(each): each for text in texts for each in sentences(text)}


class Authorship(models.Model):
    """Who wrote each sentence of a row that several people can edit. It holds none of the words.

    `row` is a model's label and an id. `writers` gives a member's id for a sentence's checksum.
    In a passage it is negative for a player, whose words do not leave the passage to the GM.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    row = models.CharField(max_length=64)
    writers = models.JSONField(default=dict)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "row"], name="authored_once")]

    def __str__(self) -> str:
        return self.row

    @staticmethod
    def name_of(row: InCampaign) -> str:
        return f"{row._meta.label} {row.pk}"

    @classmethod
    def of(cls, campaign: int, row: InCampaign) -> "Authorship":
        """Unsaved and empty if nothing has been noted."""
        which = {"campaign_id": campaign, "row": cls.name_of(row)}
        return cls.objects.filter(**which).first() or cls(**which)

    @classmethod
    def credit_all(cls, campaign: int, credits: Iterable[tuple[InCampaign, int, str]]) -> None:
        """Each is a row, a member's id and their words. What is already known stands."""
        new: dict[str, dict[str, int]] = defaultdict(dict)
        for row, writer, text in credits:
            forms = [text, *map(unmarked, sentences(text))]
            new[cls.name_of(row)] |= dict.fromkeys(by_checksum(forms), writer)
        names = list(new)
        for start in range(0, len(names), BATCH):
            rows = names[start : start + BATCH]
            noted = cls.objects.filter(campaign=campaign, row__in=rows)
            for row, writers in noted.values_list("row", "writers"):
                new[row] |= writers
            Authorship.objects.bulk_create(
                [cls(campaign_id=campaign, row=row, writers=new[row]) for row in rows],
                update_conflicts=True,
                unique_fields=["campaign", "row"],
                update_fields=["writers"],
            )

    @property
    def names_a_gm(self) -> bool:
        return any(writer > 0 for writer in self.writers.values())

    def follow(self, texts: Iterable[str], reworded: Callable[[str], str]) -> None:
        """These are about to change, but by nobody's hand."""
        for sentence in by_checksum(texts).values():
            if writer := self._writer_of(sentence):
                now = reworded(sentence)
                self.writers |= dict.fromkeys(by_checksum([now, unmarked(now)]), writer)
        self.save()

    def credited(self, texts: Iterable[str]) -> dict[int, str]:
        """By writer's id, the sentences that are known to be theirs."""
        theirs = defaultdict(list)
        for sentence in by_checksum(texts).values():
            if writer := self._writer_of(sentence):
                theirs[abs(writer)].append(sentence)
        return {writer: "\n".join(found) for writer, found in theirs.items()}

    def _writer_of(self, sentence: str) -> int | None:
        known = (self.writers.get(checksum_of(form)) for form in (sentence, unmarked(sentence)))
        return next(filter(None, known), None)
