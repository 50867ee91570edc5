"""A GM's export lacks the players' private passages. Each player brings theirs from their own."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from campaigns.core.act import command
from campaigns.core.control import characters_in
from campaigns.journal.commands.entries import write_entry
from campaigns.journal.commands.mentions import Targets, link_mentions
from campaigns.journal.commands.passages import add_passage
from campaigns.journal.queries import visible
from campaigns.models.campaign import Membership
from campaigns.models.journal import Entry, EntryKind, Secrecy
from campaigns.portraits.commands import set_portrait
from campaigns.transfer.reading import CheckedFile, Row
from characters.models import Character
from heartbreaker.rules.errors import Invalid, TooLarge
from heartbreaker.rules.text import prose

MAX_NOTES = 5000
MAX_MENTIONS = 500
BATCH = 10


class Mentioned(NamedTuple):
    label: str
    is_entry: bool
    made: datetime


class PrivateNote(NamedTuple):
    """A passage or a bare private entry. A move leaves the time of an entry's making as it was."""

    name: str
    kind: EntryKind
    made: datetime
    text: str
    own_entry: bool
    portrait: bytes | None
    mentions: Sequence[Mentioned]


def found_in(contents: CheckedFile) -> list[PrivateNote]:
    kept = {pk: row for pk, row in contents.tables["entries"].items() if not row["deleted_at"]}
    portraits = {row["entry"]: row["image"] for row in contents.tables["portraits"].values()}
    own = {pk: entry for pk, entry in kept.items() if entry["secrecy"] == Secrecy.OWN}
    notes = [_note(entry, "", portraits.get(pk), ()) for pk, entry in own.items()]
    mentions = _mentions_in(contents)
    for pk, passage in contents.tables["passages"].items():
        entry = kept.get(passage["entry"])
        theirs = passage["author"] == contents.exported_by and not passage["removed_at"]
        if entry and theirs and Secrecy.OWN in (passage["secrecy"], entry["secrecy"]):
            notes.append(_note(entry, prose(passage["text"], "file"), None, mentions[pk]))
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
            passage = add_passage(actor=actor, entry=entry, text=note.text, secrecy=Secrecy.OWN)
            if note.mentions:
                link_mentions(actor, passage, kept=_targets(actor, note.mentions))
            added += 1
    return added


def _mentions_in(contents: CheckedFile) -> dict[int, list[Mentioned]]:
    """By passage. Any past `MAX_MENTIONS` are left to be found by name."""
    found: dict[int, list[Mentioned]] = defaultdict(list)
    entries, characters = contents.tables["entries"], contents.tables["characters"]
    for row in contents.tables["mentions"].values():
        target = entries.get(row["entry"]) or characters.get(row["character"])
        if target and len(its_own := found[row["passage"]]) < MAX_MENTIONS:
            its_own.append(Mentioned(row["label"], bool(row["entry"]), target["created_at"]))
    return found


def _note(
    entry: Row, text: str, portrait: bytes | None, mentions: Sequence[Mentioned]
) -> PrivateNote:
    own, made = entry["secrecy"] == Secrecy.OWN, entry["created_at"]
    return PrivateNote(entry["name"], entry["kind"], made, text, own, portrait, mentions)


def _targets(actor: Membership, mentions: Sequence[Mentioned]) -> Targets:
    """A label is the name that was typed, which may since have changed or passed to another."""
    times = {each.made for each in mentions}
    entries = visible.entries(actor).filter(created_at__in=times)
    characters = characters_in(actor).filter(created_at__in=times)
    rows: list[Entry | Character] = [*entries, *characters]
    here = {(isinstance(row, Entry), row.created_at): row for row in rows}
    return {m.label: row for m in mentions if (row := here.get((m.is_entry, m.made)))}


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
