"""Passages that were removed with someone else's words in them, and can be put back."""

from dataclasses import dataclass
from datetime import datetime

from campaigns.models.campaign import Membership
from campaigns.models.journal import Entry, Secrecy
from heartbreaker.text import markdown

MOST_SHOWN = 20


@dataclass(frozen=True)
class RemovedPassage:
    id: int
    author: str
    secrecy: Secrecy
    text: str
    removed_at: datetime

    @property
    def html(self) -> str:
        return markdown.render(self.text)


def removed_from(viewer: Membership, entry: Entry) -> list[RemovedPassage]:
    """The latest to be removed, first."""
    rows = entry.passages.exclude(removed_at=None).select_related("author").order_by("-removed_at")
    return [
        RemovedPassage(row.pk, row.author.name, Secrecy(row.secrecy), row.text, row.removed_at)
        for row in rows
        if row.removed_at and row.visible_to(viewer)
    ][:MOST_SHOWN]
