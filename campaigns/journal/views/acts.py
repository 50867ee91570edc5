from collections.abc import Iterable

from django.urls import reverse

from campaigns.journal.commands import entries, passages, traits
from campaigns.models.campaign import Campaign, Membership
from campaigns.models.journal import Entry, EntryKind, Passage, Secrecy
from heartbreaker.web.posted import Choice, Posted


def write_entry(posted: Posted, viewer: Membership, campaign: Campaign) -> str:
    entry = entries.write_entry(
        actor=viewer,
        name=posted.text("name"),
        kind=_changed(posted, "kind", EntryKind) or EntryKind.NOTE,
        secrecy=_changed(posted, "secrecy", Secrecy) or Secrecy.PUBLIC,
        text=posted.text("text"),
        trait=posted.maybe_number("trait"),
    )
    return reverse("entry", args=[entry.pk])


def edit_entry(posted: Posted, viewer: Membership, entry: Entry) -> None:
    entries.edit_entry(
        actor=viewer,
        entry=entry,
        name=posted.text("name"),
        base_name=posted.text("base_name") or None,
        kind=_changed(posted, "kind", EntryKind),
        secrecy=_changed(posted, "secrecy", Secrecy),
    )


def delete_entry(posted: Posted, viewer: Membership, entry: Entry) -> None:
    entries.delete_entry(actor=viewer, entry=entry)


def restore_entry(posted: Posted, viewer: Membership, entry: Entry) -> None:
    entries.restore_entry(actor=viewer, entry=entry)


def link_trait(posted: Posted, viewer: Membership, entry: Entry) -> None:
    traits.link_trait(actor=viewer, entry=entry, trait=posted.number("trait"))


def unlink_trait(posted: Posted, viewer: Membership, entry: Entry) -> None:
    traits.unlink_trait(actor=viewer, entry=entry, trait=posted.number("trait"))


def add_passage(posted: Posted, viewer: Membership, entry: Entry) -> None:
    secrecy = _changed(posted, "secrecy", Secrecy) or Secrecy.PUBLIC
    passages.add_passage(actor=viewer, entry=entry, text=posted.text("text"), secrecy=secrecy)


def edit_passage(posted: Posted, viewer: Membership, passage: Passage) -> None:
    passages.edit_passage(
        actor=viewer,
        passage=passage,
        text=posted.text("text"),
        base=posted.text("base") or None,
        secrecy=_changed(posted, "secrecy", Secrecy),
    )


def remove_passage(posted: Posted, viewer: Membership, passage: Passage) -> None:
    passages.remove_passage(actor=viewer, passage=passage)


def _changed(posted: Posted, name: str, choices: Iterable[Choice]) -> Choice | None:
    """A choice left as the form showed it is no choice: an old tab must not reveal a secret."""
    return posted.choice(name, choices) if posted.edited(name) else None
