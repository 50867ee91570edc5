"""The journal's index, and one entry with all that leads to it."""

import re
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache

from django.db.models import Min, Q

from campaigns.core.control import controlled_by
from campaigns.journal.queries import visible
from campaigns.journal.queries.connections import Tie, on_sheets
from campaigns.journal.queries.passages import PassageText, read_passages
from campaigns.journal.queries.removed import RemovedPassage, removed_from
from campaigns.journal.queries.subjects import Subject
from campaigns.models.campaign import Membership
from campaigns.models.journal import Entry, EntryKind, Passage, Secrecy
from characters.models import Character, Trait
from heartbreaker.rules.sheet import Category
from heartbreaker.text import markdown
from heartbreaker.text.folding import in_natural_order

OPENING = 240
# Names seldom change.
_sort_key = lru_cache(maxsize=4096)(in_natural_order)


@dataclass(frozen=True)
class EntrySummary:
    """`opening` is the start of its first passage. `portrait` changes when the picture does."""

    id: int
    kind: EntryKind
    name: str
    secrecy: Secrecy
    portrait: str
    opening: str
    deleted_at: datetime | None
    can_delete: bool

    @property
    def blurb(self) -> str:
        return re.sub(r"(?<!\w)@(?=\S)", "", markdown.plain(self.opening))


@dataclass(frozen=True)
class ConnectionTrait:
    trait: int
    name: str
    character: Subject


@dataclass(frozen=True)
class WholeEntry:
    id: int
    kind: EntryKind
    name: str
    secrecy: Secrecy
    portrait: str
    author: str
    deleted_at: datetime | None
    passages: list[PassageText]
    backlinks: list[Subject]
    connections: list[Tie]
    secrecies: list[Secrecy]
    can_delete: bool
    removed: list[RemovedPassage] = field(default_factory=list)

    @property
    def is_public(self) -> bool:
        return self.secrecy == Secrecy.PUBLIC

    @property
    def unveiled(self) -> list[str]:
        """What everyone reads once the entry is public."""
        texts = (each.text for each in self.passages if each.secrecy == Secrecy.PUBLIC)
        linked = (str(tie.trait) for tie in self.connections if tie.linked)
        return [self.name, self.portrait, *texts, *linked]


def index(viewer: Membership, *, deleted: bool = False) -> list[EntrySummary]:
    return summaries(viewer, [pk for pk, _ in in_order(viewer, deleted=deleted)], deleted=deleted)


def in_order(viewer: Membership, *, deleted: bool = False) -> list[tuple[int, str]]:
    """Each entry's id and kind, by name. It is cheap, so a page reads only the rows it shows."""
    rows = visible.entries(viewer, deleted=deleted).values_list("name", "pk", "kind")
    return [(pk, kind) for _, pk, kind in sorted(rows, key=lambda row: _sort_key(row[0]))]


def summaries(viewer: Membership, ids: list[int], *, deleted: bool = False) -> list[EntrySummary]:
    theirs = visible.passages(viewer).filter(entry__in=ids)
    firsts = theirs.order_by().values("entry").annotate(first=Min("pk"))
    passages = read_passages(viewer, Passage.objects.filter(pk__in=firsts.values("first")))
    openings = {passage.entry: passage.text[:OPENING] for passage in passages}
    rows = visible.entries(viewer, deleted=deleted).in_bulk(ids)
    return [_summary(viewer, rows[pk], openings.get(pk, "")) for pk in ids if pk in rows]


def read_entry(viewer: Membership, entry: Entry) -> WholeEntry:
    return WholeEntry(
        id=entry.pk,
        kind=EntryKind(entry.kind),
        name=entry.name,
        secrecy=Secrecy(entry.secrecy),
        portrait=entry.portrait,
        author=entry.author.name,
        deleted_at=entry.deleted_at,
        passages=read_passages(viewer, entry.passages.all()),
        backlinks=backlinks(viewer, entry),
        connections=[tie for tie in on_sheets(viewer) if tie.target == Subject.of(entry)],
        secrecies=visible.secrecies(viewer, entry),
        can_delete=visible.keeps(viewer, entry),
        removed=removed_from(viewer, entry),
    )


def backlinks(viewer: Membership, target: Entry | Character) -> list[Subject]:
    to_it = Q(entry=target) if isinstance(target, Entry) else Q(character=target)
    sources = visible.mentions(viewer).filter(to_it).values("passage__entry")
    return [Subject.of(row) for row in visible.entries(viewer).filter(pk__in=sources)]


def linkable(viewer: Membership) -> list[ConnectionTrait]:
    """The Connection traits of the characters that the viewer may act for."""
    traits = Trait.objects.filter(
        category=Category.CONNECTIONS, character__in=controlled_by(viewer)
    )
    in_order = traits.select_related("character").order_by("character", "position")
    return [_connection(trait) for trait in in_order]


def _summary(viewer: Membership, row: Entry, opening: str) -> EntrySummary:
    what = (row.pk, EntryKind(row.kind), row.name, Secrecy(row.secrecy), row.portrait)
    return EntrySummary(*what, opening, row.deleted_at, visible.keeps(viewer, row))


def _connection(trait: Trait) -> ConnectionTrait:
    return ConnectionTrait(trait.pk, trait.name, Subject.of(trait.character))
