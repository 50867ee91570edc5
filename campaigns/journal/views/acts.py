from typing import Any

from django.urls import reverse

from campaigns.core.access import require_player
from campaigns.journal.commands import entries, passages, steps, traits
from campaigns.journal.forms import EntryForm, NewEntryForm, PassageForm
from campaigns.journal.queries import visible
from campaigns.journal.queries.connections import on_sheets
from campaigns.journal.queries.entries import read_entry
from campaigns.journal.queries.passages import read_passage
from campaigns.models.campaign import Campaign, Membership, Role
from campaigns.models.journal import (
    Entry,
    EntryKind,
    Passage,
    PassageVersion,
    Secrecy,
    Written,
    narrowest,
)
from heartbreaker.rules.errors import Refusal
from heartbreaker.web.forms import Form
from heartbreaker.web.posted import Posted


def write_entry(posted: Posted, viewer: Membership, campaign: Campaign) -> str:
    typed = _typed(posted, viewer, NewEntryForm)
    trait = posted.maybe_number("trait")
    # The map offers this for a Connection with no entry, and someone may just have started one.
    for tie in on_sheets(viewer) if trait and not typed["text"] else ():
        if tie.trait == trait and tie.target.url:
            return tie.target.url
    entry = entries.write_entry(
        actor=viewer,
        name=typed["name"],
        kind=typed["kind"] or EntryKind.NOTE,
        secrecy=typed["secrecy"] or Secrecy.PUBLIC,
        text=typed["text"],
        trait=trait,
    )
    return reverse("entry", args=[entry.pk])


def edit_entry(posted: Posted, viewer: Membership, entry: Entry) -> None:
    typed = _typed(posted, viewer, EntryForm, entry)
    secrecy = _changed(posted, typed, "secrecy")
    require_no_more_readers(posted, entry.secrecy, secrecy)
    if secrecy == Secrecy.PUBLIC != entry.secrecy:
        posted.require_shown(read_entry(viewer, entry).unveiled)
    entries.edit_entry(
        actor=viewer,
        entry=entry,
        name=typed["name"],
        base_name=posted.text("was_name") or posted.text("base_name") or None,
        settle=posted.text("settle"),
        kind=_changed(posted, typed, "kind"),
        secrecy=secrecy or _if_fewer(typed["secrecy"], entry.secrecy),
    )


def delete_entry(posted: Posted, viewer: Membership, entry: Entry) -> None:
    entries.delete_entry(actor=viewer, entry=entry)


def restore_entry(posted: Posted, viewer: Membership, entry: Entry) -> None:
    entries.restore_entry(actor=viewer, entry=entry)


def link_trait(posted: Posted, viewer: Membership, entry: Entry) -> None:
    require_no_more_readers(posted, entry.secrecy)
    traits.link_trait(actor=viewer, entry=entry, trait=posted.number("trait"))


def unlink_trait(posted: Posted, viewer: Membership, entry: Entry) -> None:
    traits.unlink_trait(actor=viewer, entry=entry, trait=posted.number("trait"))


def add_passage(posted: Posted, viewer: Membership, entry: Entry) -> None:
    typed = _typed(posted, viewer, PassageForm)
    secrecy = typed["secrecy"] or Secrecy.PUBLIC
    require_no_more_readers(posted, entry.secrecy, secrecy)
    passages.add_passage(actor=viewer, entry=entry, text=typed["text"], secrecy=secrecy)


def edit_passage(posted: Posted, viewer: Membership, passage: Passage) -> None:
    typed = _typed(posted, viewer, PassageForm, passage)
    secrecy = _changed(posted, typed, "secrecy")
    if secrecy == Secrecy.PUBLIC:
        require_no_more_readers(posted, passage.entry.secrecy, was="was_entry_readers")
    else:
        require_no_more_readers(posted, passage.entry.secrecy, passage.secrecy, secrecy)
    if secrecy == Secrecy.PUBLIC != passage.secrecy:
        posted.require_shown(read_passage(viewer, passage).text)
    passages.edit_passage(
        actor=viewer,
        passage=passage,
        text=typed["text"],
        base=posted.text("was_text") or posted.text("base") or None,
        settle=posted.text("settle"),
        secrecy=secrecy or _if_fewer(typed["secrecy"], passage.secrecy),
    )


def restore_passage(posted: Posted, viewer: Membership, version: PassageVersion) -> str:
    require_no_more_readers(posted, version.passage.entry.secrecy, version.passage.secrecy)
    posted.require_shown(read_passage(viewer, version.passage).text, version.secrecy)
    passages.restore_passage(actor=viewer, version=version)
    return f"{reverse('entry', args=[version.passage.entry_id])}#passage-{version.passage_id}"


def erase_passage_version(posted: Posted, viewer: Membership, version: PassageVersion) -> None:
    passages.erase_passage_version(actor=viewer, version=version)


def remove_passage(posted: Posted, viewer: Membership, passage: Passage) -> None:
    posted.require_shown(read_passage(viewer, passage).text)
    passages.remove_passage(actor=viewer, passage=passage)


def put_passage_back(posted: Posted, viewer: Membership, passage: Passage) -> None:
    require_no_more_readers(posted, passage.entry.secrecy, passage.secrecy)
    passages.put_passage_back(actor=viewer, passage=passage)


def _typed(
    posted: Posted, viewer: Membership, form: type[Form], written: Written | None = None
) -> dict[str, Any]:
    """A GM's place takes the choice of GM only with it. None is then ticked, even if it returns."""
    require_player(viewer, "write in the journal")
    if (was := posted.text("was_role")) and not posted.has("secrecy"):
        if was == Role.GM and not viewer.is_gm:
            detail = "That was not saved: you are no longer a GM. Look at who reads it."
            raise Refusal("out_of_date", detail)
        if len(visible.secrecies(viewer, written)) > 1:
            raise Refusal("out_of_date", "That was not saved: choose who can read it.")
    return posted.valid(form)


def _changed(posted: Posted, typed: dict[str, Any], name: str) -> Any:
    """A choice left as the form showed it is no choice: an old tab must not reveal a secret."""
    return typed[name] if posted.edited(name) else None


def _if_fewer(ticked: Secrecy | None, readers: str) -> Secrecy | None:
    """Words never get more readers than their form shows, whatever that began from."""
    return None if narrowest(ticked, readers) == readers else ticked


def require_no_more_readers(
    posted: Posted, *secrecies: str | None, was: str = "was_readers"
) -> None:
    """Unlike a `saw`, `was_readers` stays as it was when the typing began, until it is refused."""
    steps.require_no_more_readers(posted.text(was), *secrecies)
