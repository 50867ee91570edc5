"""Passages, ready to read and ready to edit."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet

from campaigns.journal.queries import visible
from campaigns.journal.queries.subjects import Subject, target_of
from campaigns.models.campaign import Membership
from campaigns.models.journal import EntryKind, Mention, Passage, Secrecy
from heartbreaker.rules.errors import Missing
from heartbreaker.text import markdown
from heartbreaker.text.mentions import Names, key_of

# What `by_label` adds to a namesake. Any other brackets belong to a former name, perhaps a secret.
_ITS_KIND = re.compile(rf"(?: \((?:{'|'.join(EntryKind.values)})(?:, \d+)?\))?")
_ITS_PLAYER = re.compile(r"(?: \(.+)?")


@dataclass(frozen=True)
class Reference:
    """`@label` in the text means `subject`."""

    label: str
    subject: Subject

    @property
    def link(self) -> markdown.Link:
        """A secret one reads as it does, or would, to those who cannot follow it."""
        is_public = self.subject.secrecy == Secrecy.PUBLIC
        return markdown.Link(self.subject.name if is_public else self.label, self.subject.url)


@dataclass(frozen=True)
class PassageText:
    """`text` is Markdown. `secrecies` are those that the viewer may give it.

    `editor` is whoever last reworded it.
    """

    id: int
    entry: int
    author: str
    secrecy: Secrecy
    text: str
    mentions: list[Reference]
    created_at: datetime
    secrecies: list[Secrecy]
    can_delete: bool
    editor: str | None = None
    edited_at: datetime | None = None

    @property
    def html(self) -> str:
        return markdown.render(self.text, Names({m.label: m.link for m in self.mentions}))


def read_passage(viewer: Membership, passage: Passage) -> PassageText:
    if found := read_passages(viewer, Passage.objects.filter(pk=passage.pk)):
        return found[0]
    raise Missing


def read_passages(viewer: Membership, which: QuerySet[Passage]) -> list[PassageText]:
    rows = visible.passages(viewer).filter(pk__in=which).select_related("author", "edited_by")
    seen = visible.mentions(viewer).filter(passage__in=which).select_related("entry", "character")
    mentions = defaultdict(list)
    for mention in seen:
        mentions[mention.passage_id].append(mention)
    return [_read(viewer, row, mentions[row.pk]) for row in rows]


def label_today(mention: Mention) -> str:
    """A public target goes by its new name. A secret one's must not slip into public text."""
    target = target_of(mention)
    is_public = Subject.of(target).secrecy == Secrecy.PUBLIC and not target.deleted_at
    name, label = key_of(target.name), key_of(mention.label)
    added = _ITS_KIND if mention.entry_id else _ITS_PLAYER
    renamed = not (label.startswith(name) and added.fullmatch(label, len(name)))
    return target.name if is_public and renamed else mention.label


def text_today(text: str, mentions: Iterable[Mention]) -> str:
    renamed = {m.label: label_today(m) for m in mentions}
    return Names(renamed).replace(text, "@{}".format)


def _read(viewer: Membership, row: Passage, mentions: list[Mention]) -> PassageText:
    return PassageText(
        id=row.pk,
        entry=row.entry_id,
        author=row.author.name,
        secrecy=Secrecy(row.secrecy),
        text=text_today(row.text, mentions),
        mentions=[Reference(label_today(m), Subject.of(target_of(m))) for m in mentions],
        created_at=row.created_at,
        secrecies=visible.secrecies(viewer, row),
        can_delete=visible.keeps(viewer, row),
        editor=row.edited_by.name if row.edited_by else None,
        edited_at=row.edited_at,
    )
