from dataclasses import dataclass

from api import routing
from campaigns.journal.commands import entries, passages, traits
from campaigns.journal.queries.connections import Tie, ties
from campaigns.journal.queries.entries import EntrySummary, WholeEntry, backlinks, index, read_entry
from campaigns.journal.queries.passages import PassageText, read_passage
from campaigns.journal.queries.subjects import Subject, suggestions
from campaigns.models.campaign import Campaign, Membership
from campaigns.models.journal import Entry, EntryKind, Passage, Secrecy
from characters.models import Character


@dataclass(frozen=True)
class WhichEntries:
    deleted: bool = False


@routing.get("campaigns/<int:pk>/journal/", on=Campaign)
def list_entries(viewer: Membership, query: WhichEntries) -> list[EntrySummary]:
    """By name. With `deleted=true`, those that can still be restored."""
    return index(viewer, deleted=query.deleted)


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
def suggest_mentions(viewer: Membership, query: TypedSoFar) -> list[Subject]:
    """What `@` followed by `q` could mean."""
    return suggestions(viewer, query.q)


@routing.get("entries/<int:pk>/", on=Entry)
def get_entry(viewer: Membership, entry: Entry) -> WholeEntry:
    return read_entry(viewer, entry)


@dataclass(frozen=True)
class EntryChanges:
    name: str | None = None
    base_name: str | None = None
    kind: EntryKind | None = None
    secrecy: Secrecy | None = None
    settle: str = ""


@routing.patch("entries/<int:pk>/", on=Entry)
def edit_entry(viewer: Membership, entry: Entry, body: EntryChanges) -> WholeEntry:
    """With `base_name`, the name as it was read, a clash with another's rename is refused."""
    entries.edit_entry(actor=viewer, entry=entry, **vars(body))
    return read_entry(viewer, entry)


@routing.delete("entries/<int:pk>/", on=Entry)
def delete_entry(viewer: Membership, entry: Entry) -> None:
    """It can be restored for 30 days."""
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


@routing.get("campaigns/<int:pk>/connections/", on=Campaign)
def list_connections(viewer: Membership) -> list[Tie]:
    """The lines of the map."""
    return ties(viewer)


@routing.get("characters/<int:pk>/backlinks/", on=Character)
def list_character_backlinks(viewer: Membership, character: Character) -> list[Subject]:
    """The entries that mention a character."""
    return backlinks(viewer, character)
