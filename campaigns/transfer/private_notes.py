"""A GM's export lacks the players' private passages. Each player brings theirs from their own."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from campaigns.core.act import command
from campaigns.journal.commands.entries import write_entry
from campaigns.journal.commands.passages import add_passage
from campaigns.journal.queries import visible
from campaigns.models.campaign import Membership
from campaigns.models.journal import Entry, EntryKind, Secrecy
from campaigns.portraits.commands import set_portrait
from campaigns.transfer.reading import CheckedFile, Row
from heartbreaker.rules.errors import Invalid, TooLarge
from heartbreaker.rules.text import prose

MAX_NOTES = 5000
BATCH = 10


class PrivateNote(NamedTuple):
    """A passage or a bare private entry. A move leaves the time of an entry's making as it was."""

    name: str
    kind: EntryKind
    made: datetime
    text: str
    own_entry: bool
    portrait: bytes | None


def found_in(contents: CheckedFile) -> list[PrivateNote]:
    kept = {pk: row for pk, row in contents.tables["entries"].items() if not row["deleted_at"]}
    portraits = {row["entry"]: row["image"] for row in contents.tables["portraits"].values()}
    own = {pk: entry for pk, entry in kept.items() if entry["secrecy"] == Secrecy.OWN}
    notes = [_note(entry, "", portraits.get(pk)) for pk, entry in own.items()]
    for passage in contents.tables["passages"].values():
        entry = kept.get(passage["entry"])
        if entry and passage["author"] == contents.exported_by and not passage["removed_at"]:
            private = Secrecy.OWN in (passage["secrecy"], entry["secrecy"])
            notes += [_note(entry, prose(passage["text"], "file"))] if private else []
    if not notes:
        detail = "This export holds no private notes. Bring the one that you downloaded yourself."
        raise Invalid("no_private_notes", detail, field="file")
    if len(notes) > MAX_NOTES:
        raise TooLarge("too_many", f"At most {MAX_NOTES:,} notes can be brought.", field="file")
    return notes


def in_batches(notes: list[PrivateNote]) -> Iterator[list[PrivateNote]]:
    """Each is an act of its own, so no table waits long. Bringing a file again adds the rest."""
    return (notes[start : start + BATCH] for start in range(0, len(notes), BATCH))


@command
def store(*, actor: Membership, notes: list[PrivateNote]) -> int:
    added = 0
    for note in notes:
        entry = _entry_for(actor, note)
        if note.portrait and not entry.portrait:
            set_portrait(actor=actor, sitter=entry, image=note.portrait)
        there = visible.passages(actor).filter(entry=entry, author=actor, text=note.text)
        if note.text and not there.exists():
            add_passage(actor=actor, entry=entry, text=note.text, secrecy=Secrecy.OWN)
            added += 1
    return added


def _note(entry: Row, text: str, portrait: bytes | None = None) -> PrivateNote:
    own = entry["secrecy"] == Secrecy.OWN
    return PrivateNote(entry["name"], entry["kind"], entry["created_at"], text, own, portrait)


def _entry_for(actor: Membership, note: PrivateNote) -> Entry:
    """A private entry is never known by its name, which another of them may share."""
    known = visible.entries(actor)
    if note.own_entry:
        entry = known.filter(secrecy=Secrecy.OWN, created_at=note.made).first()
    else:
        entry = known.filter(created_at=note.made).first() or known.filter(name=note.name).first()
    if not entry:
        entry = write_entry(actor=actor, name=note.name, kind=note.kind, secrecy=Secrecy.OWN)
        entry.created_at = note.made
        entry.save(update_fields=["created_at"])
    return entry
