"""Passages, ready to read and ready to edit."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from itertools import count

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


def is_renamed(mention: Mention) -> bool:
    """A public target goes by its new name. A secret one's must not slip into public text."""
    name, label = key_of(target_of(mention).name), key_of(mention.label)
    added = _ITS_KIND if mention.entry_id else _ITS_PLAYER
    is_current = label.startswith(name) and added.fullmatch(label, len(name))
    return not is_current and _is_public(mention)


def labels_today(text: str, mentions: Collection[Mention]) -> dict[str, str]:
    """What each label of a passage has become. A new name that it holds already adds what it is.

    A secret mention counts only as text, so every reader gets the same.
    """
    labels = {m.label: m.label for m in mentions}
    if not (renamed := {m.pk: m for m in mentions if is_renamed(m)}):
        return labels
    public = [m for m in mentions if _is_public(m)]
    meant = {key_of(m.label): target_of(m) for m in public if m.pk not in renamed}
    unlinked = key_of(Names({m.label: " " for m in public}).replace(text, str))
    for _, mention in sorted(renamed.items()):
        target = target_of(mention)
        for label in _labels_for(Subject.of(target)):
            key = key_of(label)
            if f"@{key}" not in unlinked and meant.setdefault(key, target) == target:
                labels[mention.label] = label
                break
    return labels


def relabelled(text: str, labels: Mapping[str, str]) -> str:
    """`@Mira Vale` may have meant Mira, and must not say Vale twice once that is her name."""
    starts = ((new, key_of(new).find(key_of(old))) for old, new in labels.items())
    written_out = {key_of(new)[start:]: new for new, start in starts if start >= 0}
    return Names({**written_out, **labels}).replace(text, "@{}".format)


def _is_public(mention: Mention) -> bool:
    target = target_of(mention)
    return Subject.of(target).secrecy == Secrecy.PUBLIC and not target.deleted_at


def _labels_for(subject: Subject) -> Iterator[str]:
    yield subject.name
    yield f"{subject.name} ({subject.kind})"
    yield from (f"{subject.name} ({subject.kind}, {number})" for number in count(2))


def _read(viewer: Membership, row: Passage, mentions: list[Mention]) -> PassageText:
    labels = labels_today(row.text, mentions)
    return PassageText(
        id=row.pk,
        entry=row.entry_id,
        author=row.author.name,
        secrecy=Secrecy(row.secrecy),
        text=relabelled(row.text, labels),
        mentions=[Reference(labels[m.label], Subject.of(target_of(m))) for m in mentions],
        created_at=row.created_at,
        secrecies=visible.secrecies(viewer, row),
        can_delete=visible.keeps(viewer, row),
        editor=row.edited_by.name if row.edited_by else None,
        edited_at=row.edited_at,
    )
