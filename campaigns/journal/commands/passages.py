from django.utils import timezone

from campaigns.core.act import command
from campaigns.core.commands.handing_back import hand_back
from campaigns.journal.commands import steps
from campaigns.journal.commands.mentions import forget_old_names, labels_in_versions, link_mentions
from campaigns.journal.commands.tracing import cut_by, own_part
from campaigns.journal.commands.versions import (
    erase,
    handing_back,
    hide_versions,
    hiding,
    set_aside,
)
from campaigns.journal.queries import visible
from campaigns.journal.queries.passages import labels_today, relabelled
from campaigns.journal.queries.subjects import target_of
from campaigns.models.campaign import Membership
from campaigns.models.journal import Entry, Passage, PassageVersion, Secrecy, narrowest
from heartbreaker.rules.editing import Editing
from heartbreaker.rules.errors import Forbidden, Missing, Refusal, TooLarge
from heartbreaker.rules.text import prose

MAX_PASSAGES = 200


@command
def add_passage(
    *, actor: Membership, entry: Entry, text: str, secrecy: Secrecy = Secrecy.PUBLIC
) -> Passage:
    steps.require_writable(actor, entry)
    _require_room(actor, entry)
    passage = store_passage(actor, entry, text, steps.allowed_secrecy(actor, secrecy))
    steps.note("written", f"{actor.name} added to “{entry.name}” in the journal.", entry, secrecy)
    return passage


@command
def edit_passage(
    *,
    actor: Membership,
    passage: Passage,
    text: str | None = None,
    base: str | None = None,
    secrecy: Secrecy | None = None,
    settle: str = "",
) -> None:
    steps.require_writable(actor, entry := passage.entry)
    _require_present(passage)
    was, read = passage.secrecy, passage.text
    secrecy = steps.allowed_secrecy(actor, secrecy, passage) if secrecy else Secrecy(was)
    if text is not None:
        _reword(actor, passage, text, Editing({"text": base}, settle))
        passage.save()
    passage.secrecy, hides = secrecy, secrecy not in (was, Secrecy.PUBLIC)
    with hiding(actor, Passage.objects.filter(pk=passage.pk)):
        hide_versions(actor, passage.versions.all(), secrecy)
        passage.save()
    if secrecy == Secrecy.PUBLIC != was:
        forget_old_names(entry.passages.filter(pk=passage.pk))
    if (secrecy, passage.text) != (was, read):
        said = f"{actor.name} edited “{entry.name}” in the journal."
        steps.note("edited", said, entry, passage.secrecy, hides=hides)


@command
def restore_passage(*, actor: Membership, version: PassageVersion) -> None:
    """It is an edit like any other, so the words that it replaces are kept in their turn."""
    passage = version.passage
    mentions = list(passage.mentions.select_related("entry", "character"))
    labels = labels_in_versions([passage], {passage.pk: mentions})[passage.pk]
    edit_passage(actor=actor, passage=passage, text=relabelled(version.text, labels))


@command
def erase_passage_version(*, actor: Membership, version: PassageVersion) -> None:
    steps.require_writable(actor, entry := version.passage.entry)
    if not visible.may_erase(actor, version.writer_id):
        raise Forbidden("not_yours", "Only whoever wrote it or the GM can erase a version.")
    own = own_part(version.writer_id, version)
    if own and version.visible_to(version.writer):
        hand_back(actor, [(version.writer_id, own)])
    hand_back(actor, list(cut_by(version)))
    erase(version)
    said = f"{actor.name} erased an earlier version in “{entry.name}” in the journal."
    secrecy = narrowest(version.secrecy, version.passage.secrecy)
    steps.note("edited", said, entry, secrecy, hides=True)


@command
def remove_passage(*, actor: Membership, passage: Passage) -> None:
    """It goes for good only if it, and each earlier version that is kept, is the actor's."""
    steps.require_writable(actor, entry := passage.entry)
    _require_present(passage)
    steps.require_keeper(actor, passage, "remove a passage")
    with handing_back(actor, Passage.objects.filter(pk=passage.pk)):
        if passage.is_all_by(actor):
            passage.delete()
        else:
            passage.removed_at = timezone.now()
            if entry.secrecy == Secrecy.OWN and passage.author_id == actor.pk:
                passage.secrecy = Secrecy.OWN  # Or the GM would read it once the entry is shown.
            passage.save()
    said = f"{actor.name} removed a passage from “{entry.name}” in the journal."
    steps.note("edited", said, entry, passage.secrecy, hides=True)


@command
def put_passage_back(*, actor: Membership, passage: Passage) -> None:
    steps.require_writable(actor, entry := passage.entry)
    if not passage.removed_at:
        raise Refusal("not_removed", "That passage has not been removed.")
    if entry.secrecy == Secrecy.OWN and passage.author_id != actor.pk:
        detail = "That passage is someone else’s, so it cannot go in an entry that is yours alone."
        raise Refusal("shared_entry", detail)
    _require_room(actor, entry)
    passage.removed_at = None
    passage.save()
    said = f"{actor.name} put a passage back in “{entry.name}” in the journal."
    steps.note("edited", said, entry, passage.secrecy)


def store_passage(actor: Membership, entry: Entry, text: str, secrecy: Secrecy) -> Passage:
    text = prose(text, "text", required=True)
    passage = entry.passages.create(author=actor, text=text, secrecy=secrecy)
    link_mentions(actor, passage, kept={})
    return passage


def _require_room(actor: Membership, entry: Entry) -> None:
    if visible.passages(actor).filter(entry=entry).count() >= MAX_PASSAGES:
        raise TooLarge("too_many", f"An entry holds at most {MAX_PASSAGES} passages.")


def _require_present(passage: Passage) -> None:
    if passage.removed_at:
        raise Missing("That passage has been removed.")


def _reword(actor: Membership, passage: Passage, text: str, edit: Editing) -> None:
    earlier = list(passage.mentions.select_related("entry", "character"))
    labels = labels_today(passage.text, earlier)
    now = relabelled(passage.text, labels)
    with edit:
        text = edit.text("text", text, now, required=True)
    if now != passage.text:  # Or a renamed mention would make its sentence this writer's.
        forget_old_names(Passage.objects.filter(pk=passage.pk))
    if text != now:
        set_aside(actor, passage, now)
    passage.text = text
    link_mentions(actor, passage, kept={labels[m.label]: target_of(m) for m in earlier})
