from django.utils import timezone

from campaigns.core.access import require_player
from campaigns.core.act import command
from campaigns.journal.commands import steps
from campaigns.journal.commands.mentions import forget_old_names, link_waiting_mentions
from campaigns.journal.commands.passages import store_passage
from campaigns.journal.commands.protection import bring_secrets_back, shelter_secrets
from campaigns.journal.commands.traits import link_trait
from campaigns.journal.commands.versions import handing_back, hide_versions, hiding
from campaigns.journal.queries import visible
from campaigns.models.campaign import Membership
from campaigns.models.handout import Handout
from campaigns.models.journal import Entry, EntryKind, Passage, PassageVersion, Secrecy, narrowest
from heartbreaker.rules.editing import Editing
from heartbreaker.rules.errors import Refusal, TooLarge
from heartbreaker.rules.text import one_line

MAX_ENTRIES = 3000


@command
def write_entry(
    *,
    actor: Membership,
    name: str,
    kind: EntryKind = EntryKind.NOTE,
    secrecy: Secrecy = Secrecy.PUBLIC,
    text: str = "",
    trait: int | None = None,
) -> Entry:
    """`text` is its first passage, and `trait` a Connection to link it to."""
    require_player(actor, "write in the journal")
    if visible.entries(actor).count() >= MAX_ENTRIES:
        raise TooLarge("too_many", f"A journal holds at most {MAX_ENTRIES:,} entries.")
    name, secrecy = one_line(name, "name"), steps.allowed_secrecy(actor, secrecy)
    entry = actor.campaign.entries.create(author=actor, name=name, kind=kind, secrecy=secrecy)
    link_waiting_mentions(entry)
    if text.strip():
        store_passage(actor, entry, text, Secrecy.PUBLIC)
    steps.note("written", f"{actor.name} wrote “{name}” in the journal.", entry)
    if trait is not None:
        link_trait(actor=actor, entry=entry, trait=trait)
    return entry


@command
def edit_entry(
    *,
    actor: Membership,
    entry: Entry,
    name: str | None = None,
    base_name: str | None = None,
    kind: EntryKind | None = None,
    secrecy: Secrecy | None = None,
    settle: str = "",
) -> None:
    steps.require_writable(actor, entry)
    was = entry.name, entry.kind, entry.secrecy
    revealed = secrecy == Secrecy.PUBLIC != entry.secrecy
    hides = narrowest(secrecy, entry.secrecy) != entry.secrecy  # A shelter has no lines to tell.
    if secrecy is not None and secrecy != entry.secrecy:
        _change_readers(actor, entry, steps.allowed_secrecy(actor, secrecy, entry))
    with Editing({"name": base_name}, settle) as edit:
        entry.name = edit.line("name", name, entry.name)
    entry.kind = kind or entry.kind
    if (entry.name, entry.kind, entry.secrecy) == was:
        return
    entry.save()
    if revealed:
        forget_old_names(entry.passages.all())
        forget_old_names(Passage.objects.filter(mentions__entry=entry))
    link_waiting_mentions(entry)
    steps.note("edited", f"{actor.name} edited “{entry.name}” in the journal.", entry, hides=hides)


@command
def delete_entry(*, actor: Membership, entry: Entry) -> None:
    steps.require_writable(actor, entry)
    steps.require_keeper(actor, entry, "delete an entry")
    shelter_secrets(actor, entry)
    _leave_public_view(entry)
    entry.deleted_at = timezone.now()
    entry.deleted_by_gm = actor.is_gm and entry.secrecy != Secrecy.OWN
    with handing_back(actor, Passage.objects.filter(entry=entry.pk)):
        entry.save()
    steps.note("deleted", f"{actor.name} deleted “{entry.name}” from the journal.", entry)


@command
def restore_entry(*, actor: Membership, entry: Entry) -> None:
    require_player(actor, "write in the journal")
    if not entry.deleted_at:
        raise Refusal("not_deleted", f"“{entry.name}” has not been deleted.")
    entry.deleted_at, entry.deleted_by_gm = None, False
    entry.save()
    bring_secrets_back(entry)
    link_waiting_mentions(entry)
    steps.note("restored", f"{actor.name} restored “{entry.name}” to the journal.", entry)


def _change_readers(actor: Membership, entry: Entry, secrecy: Secrecy) -> None:
    if secrecy == Secrecy.OWN and visible.passages(actor).filter(entry=entry).exclude(author=actor):
        detail = "Others have written in this entry, so it cannot become yours alone."
        raise Refusal("shared_entry", detail, field="secrecy")
    if secrecy != Secrecy.PUBLIC:
        shelter_secrets(actor, entry)
        _leave_public_view(entry)
        seen = [Secrecy.PUBLIC, Secrecy.GM] if actor.is_gm else [Secrecy.PUBLIC]
        entry.earlier_portraits.filter(secrecy__in=seen).update(secrecy=secrecy)
    entry.secrecy = secrecy
    with hiding(actor, Passage.objects.filter(entry=entry.pk)):
        hide_versions(actor, PassageVersion.objects.filter(passage__entry=entry), secrecy)
        entry.save()
    bring_secrets_back(entry)


def _leave_public_view(entry: Entry) -> None:
    """Its mentions must not fall back to an older name, nor its handout return when it does."""
    forget_old_names(Passage.objects.filter(mentions__entry=entry))
    Handout.objects.filter(entry=entry).update(showing=False)
