from dataclasses import dataclass, field
from functools import partial

from api import routing
from api.routing.paging import LARGEST_PAGE, PAGE, Page, Paging, between
from campaigns.journal.commands import entries, passages, traits
from campaigns.journal.queries.connections import Tie, ties
from campaigns.journal.queries.entries import (
    EntrySummary,
    WholeEntry,
    backlinks,
    in_order,
    read_entry,
    summaries,
)
from campaigns.journal.queries.passages import PassageText, read_passage
from campaigns.journal.queries.subjects import Subject, Suggestion, suggestions
from campaigns.journal.queries.versions import EarlierText, versions_of
from campaigns.models.campaign import Campaign, Membership
from campaigns.models.journal import Entry, EntryKind, Passage, PassageVersion, Secrecy
from characters.models import Character


@dataclass(frozen=True)
class WhichEntries:
    deleted: bool = False
    offset: int = field(default=0, metadata=between(0))
    limit: int = field(default=PAGE, metadata=between(1, LARGEST_PAGE))


@routing.get("campaigns/<int:pk>/journal/", on=Campaign)
def list_entries(viewer: Membership, query: WhichEntries) -> Page[EntrySummary]:
    """By name. With `deleted=true`, those that can still be restored."""
    ids = [pk for pk, _ in in_order(viewer, deleted=query.deleted)]
    page = Page.cut(ids, Paging(query.offset, query.limit))
    return Page(summaries(viewer, list(page.results), deleted=query.deleted), page.further)


@dataclass(frozen=True)
class NewEntry:
    name: str
    kind: EntryKind = EntryKind.NOTE
    secrecy: Secrecy = Secrecy.PUBLIC
    text: str = ""
    trait: int | None = None


@routing.post("campaigns/<int:pk>/journal/", on=Campaign, status=201)
def write_entry(viewer: Membership, body: NewEntry) -> WholeEntry:
    """`text` is the first passage, in Markdown with `@Name` mentions. `trait` is a Connection."""
    return read_entry(viewer, entries.write_entry(actor=viewer, **vars(body)))


@dataclass(frozen=True)
class TypedSoFar:
    q: str = ""


@routing.get("campaigns/<int:pk>/journal/suggestions/", on=Campaign)
def suggest_mentions(viewer: Membership, query: TypedSoFar) -> list[Suggestion]:
    """What `@` followed by `q` could mean."""
    return suggestions(viewer, query.q)


@routing.get("entries/<int:pk>/", on=Entry)
def get_entry(viewer: Membership, entry: Entry) -> WholeEntry:
    return read_entry(viewer, entry)


@dataclass(frozen=True)
class EntryFields:
    name: str | None = None
    kind: EntryKind | None = None
    secrecy: Secrecy | None = None


@dataclass(frozen=True)
class EntryChanges:
    """`base` is the entry as it was read. `base_name` gives its name alone."""

    name: str | None = None
    base_name: str | None = None
    kind: EntryKind | None = None
    secrecy: Secrecy | None = None
    settle: str = ""
    base: EntryFields | None = None


@routing.patch("entries/<int:pk>/", on=Entry)
def edit_entry(viewer: Membership, entry: Entry, body: EntryChanges) -> WholeEntry:
    """With `base`, what others changed is kept, and a clash with another's rename is refused."""
    base = body.base or EntryFields()
    entries.edit_entry(
        actor=viewer,
        entry=entry,
        name=body.name,
        base_name=body.base_name or base.name,
        kind=None if body.kind == base.kind else body.kind,
        secrecy=None if body.secrecy == base.secrecy else body.secrecy,
        settle=body.settle,
    )
    return read_entry(viewer, entry)


@routing.delete("entries/<int:pk>/", on=Entry)
def delete_entry(viewer: Membership, entry: Entry) -> None:
    """It can be restored for 30 days. What the GM deletes, only the GM can see or restore."""
    entries.delete_entry(actor=viewer, entry=entry)


@routing.post("entries/<int:pk>/restore/", on=Entry)
def restore_entry(viewer: Membership, entry: Entry) -> WholeEntry:
    entries.restore_entry(actor=viewer, entry=entry)
    return read_entry(viewer, entry)


@dataclass(frozen=True)
class WhichConnection:
    trait: int


@routing.post("entries/<int:pk>/link/", on=Entry)
def link_trait(viewer: Membership, entry: Entry, body: WhichConnection) -> WholeEntry:
    """Says that a character's Connection trait is about this entry."""
    traits.link_trait(actor=viewer, entry=entry, trait=body.trait)
    return read_entry(viewer, entry)


@routing.post("entries/<int:pk>/unlink/", on=Entry)
def unlink_trait(viewer: Membership, entry: Entry, body: WhichConnection) -> WholeEntry:
    traits.unlink_trait(actor=viewer, entry=entry, trait=body.trait)
    return read_entry(viewer, entry)


@dataclass(frozen=True)
class NewPassage:
    text: str
    secrecy: Secrecy = Secrecy.PUBLIC


@routing.post("entries/<int:pk>/passages/", on=Entry, status=201)
def add_passage(viewer: Membership, entry: Entry, body: NewPassage) -> PassageText:
    return read_passage(viewer, passages.add_passage(actor=viewer, entry=entry, **vars(body)))


@routing.get("passages/<int:pk>/", on=Passage)
def get_passage(viewer: Membership, passage: Passage) -> PassageText:
    return read_passage(viewer, passage)


@dataclass(frozen=True)
class PassageChanges:
    text: str | None = None
    base: str | None = None
    secrecy: Secrecy | None = None
    settle: str = ""


@routing.patch("passages/<int:pk>/", on=Passage)
def edit_passage(viewer: Membership, passage: Passage, body: PassageChanges) -> PassageText:
    """With `base`, the text as it was read, others' edits are merged in and a clash is refused."""
    passages.edit_passage(actor=viewer, passage=passage, **vars(body))
    return read_passage(viewer, passage)


@routing.delete("passages/<int:pk>/", on=Passage)
def remove_passage(viewer: Membership, passage: Passage) -> None:
    passages.remove_passage(actor=viewer, passage=passage)


@routing.post("passages/<int:pk>/put-back/", on=Passage)
def put_passage_back(viewer: Membership, passage: Passage) -> PassageText:
    """One of an entry's `removed`."""
    passages.put_passage_back(actor=viewer, passage=passage)
    return read_passage(viewer, passage)


@routing.get("passages/<int:pk>/versions/", on=Passage)
def list_passage_versions(viewer: Membership, passage: Passage, query: Paging) -> Page[EarlierText]:
    """Its earlier wordings, latest first."""
    return Page.fetch(partial(versions_of, viewer, passage), query)


@routing.post("passage-versions/<int:pk>/restore/", on=PassageVersion)
def restore_passage(viewer: Membership, version: PassageVersion) -> PassageText:
    passages.restore_passage(actor=viewer, version=version)
    return read_passage(viewer, version.passage)


@routing.delete("passage-versions/<int:pk>/", on=PassageVersion)
def erase_passage_version(viewer: Membership, version: PassageVersion) -> None:
    passages.erase_passage_version(actor=viewer, version=version)


@routing.get("campaigns/<int:pk>/connections/", on=Campaign)
def list_connections(viewer: Membership) -> list[Tie]:
    """The lines of the map."""
    return ties(viewer)


@routing.get("characters/<int:pk>/backlinks/", on=Character)
def list_character_backlinks(viewer: Membership, character: Character) -> list[Subject]:
    """The entries that mention a character."""
    return backlinks(viewer, character)
