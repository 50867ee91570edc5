"""Undo is a forward step: it puts back what an act changed, and says so in the log."""

from django.apps import apps
from django.db import IntegrityError, transaction
from django.db.models import QuerySet

from campaigns.core import hiding, words
from campaigns.core.access import require_player
from campaigns.core.act import command, record
from campaigns.core.commands.handing_back import hand_back, keep_undone
from campaigns.core.control import controls
from campaigns.core.news import sheets_changed, undone
from campaigns.core.queries import events
from campaigns.core.queries.events import SHEET_EDITS
from campaigns.models.campaign import Membership
from campaigns.models.event import STANDING, Event, Undo
from campaigns.models.tracking import Change, revert, untracked
from characters.models import Character, Item, Trait
from heartbreaker.rules.errors import Forbidden, Missing, Refusal


@command
def undo(*, actor: Membership, seq: int | None = None) -> Event:
    """`seq` names the act, so that two taps never undo two. Without it, the actor's latest."""
    require_player(actor, "undo")
    event = _named(actor, seq) if seq is not None else _latest(actor)
    characters = list(Character.objects.filter(involvements__event=event))
    _check(actor, event, characters)
    own = event.actor_id == actor.pk and (event.undo == Undo.AUTHOR or not actor.is_gm)
    kept = words.words_in(event.changes) if event.kind in SHEET_EDITS and not own else set()
    edits = Event.objects.filter(kind__in=SHEET_EDITS, involved__character__in=characters)
    renamed = _hand_back_names(actor, words.of_rows_made(event.changes), edits)
    lines = _put_back(event, words.without(kept, event.changes))
    hides = hiding.untell(lines)
    # Undoing an earlier edit of the same words would take away the ones that have just stayed.
    _strike_out(kept, edits.filter(seq__lt=event.seq))
    if event.kind in SHEET_EDITS:
        _require_no_twins(characters)
        now = Character.objects.filter(involvements__event=event).values_list("notes", flat=True)
        keep_undone(actor, (each.notes for each in characters), now)
    sheets_changed.send(None, campaign=actor.campaign)
    event.refresh_from_db(fields=["story", "conflict"])
    undone.send(None, story=event.story, event=event)
    for opened in lines.filter(kind="conflict.opened"):
        hides |= hiding.return_to_scene(event if opened == event else opened)
    did = "undid this, but for its names and notes" if kept else "undid this"
    line = record(
        "undo",
        f"{actor.name} {did}: {event.text}"
        + "".join(f" It had since been named “{name}”." for name in renamed),
        data={"undid": event.seq},
        audience=event.audience,  # type: ignore[arg-type]
        characters=characters,
        story=event.story,
        hides=hides,
    )
    if event.about:  # It repeats the act's words, so it is hidden when they are.
        line.about, line.meant_for = event.about, event.meant_for
        line.data[event.about] = event.data[event.about]
    return line


def _named(actor: Membership, seq: int) -> Event:
    """Any of an act's lines names it, though one of them holds all its changes."""
    log = events.events(actor)
    if not (event := log.filter(seq=seq).first()):
        raise Missing
    lead = log.filter(seq__gte=event.act).exclude(act=event.act, undo=Undo.NOBODY).first()
    return lead if lead and lead.act == event.act else event


def _latest(actor: Membership) -> Event:
    own = (events.undoable_for(actor, character) for character in actor.characters.all())
    latest_own = None if actor.is_gm else max(filter(None, own), key=lambda e: e.seq, default=None)
    event = events.latest_act(actor) or latest_own
    if not event:
        raise _refusal("nothing_to_undo", "There is nothing that you can undo.")
    return event


def _check(actor: Membership, event: Event, characters: list[Character]) -> None:
    if event.undone:
        raise _refusal("already_undone", "That has already been undone.")
    if event.undo == Undo.NOBODY:
        raise _refusal("not_undoable", "That is not an act of play, so it cannot be undone.")
    if event == events.latest_act(actor):
        return
    if event.undo == Undo.AUTHOR and event.actor_id != actor.pk:
        detail = "Only whoever wrote those words can undo them. They can still be edited."
        raise Forbidden("not_yours", detail, rule="undo")
    in_hand = all(controls(actor, each) for each in characters)
    theirs = in_hand and events.may_undo_out_of_turn(actor, event)
    if not theirs and not actor.is_gm:
        raise Forbidden("gm_only", "Only the GM can undo that.", rule="undo")
    later = events.what_counts(actor, event)
    if not theirs or any(events.latest_change(each, later) != event for each in characters):
        raise _refusal("not_latest", "Something has happened since. Undo goes latest first.")


def _put_back(event: Event, changes: list[Change]) -> QuerySet[Event]:
    """Gives the lines of the act."""
    try:
        with transaction.atomic(), untracked():
            revert(changes)
    except IntegrityError as error:
        raise _refusal("cannot_undo", "What has changed since leaves no way back.") from error
    # The act's other events are its neighbours; the range keeps the search among them.
    log = Event.objects.filter(campaign=event.campaign_id, seq__gte=event.act)
    after = log.exclude(act=event.act).order_by("seq").values_list("seq", flat=True).first()
    lines = log.filter(seq__lt=after) if after else log
    lines.update(undone=True)
    return lines


def _hand_back_names(
    actor: Membership, going: set[words.Word], edits: QuerySet[Event]
) -> list[str]:
    """A trait or an item goes with the act that made it, whatever it has been named since."""
    if not going:
        return []
    lasting = edits.exclude(undone=True, undo=Undo.AUTHOR).order_by("seq")
    writers = {w: edit.actor_id for edit in lasting for w in words.words_in(edit.changes) & going}
    names = [
        (writer, name)
        for (label, pk, field), writer in sorted(writers.items())
        if field == "name"
        for name in apps.get_model(label).objects.filter(pk=pk).values_list(field, flat=True)
    ]
    hand_back(actor, names)
    _strike_out(going, edits)
    return [name for _, name in names]


def _strike_out(struck: set[words.Word], edits: QuerySet[Event]) -> None:
    """No undo of those edits touches these words again."""
    for edit in edits.filter(STANDING) if struck else ():
        if words.words_in(edit.changes) & struck:
            edit.changes = words.without(struck, edit.changes)
            if edit.undo == Undo.AUTHOR and not words.words_in(edit.changes):
                edit.undo = Undo.NOBODY
            edit.save(update_fields=["changes", "undo"])


def _require_no_twins(characters: list[Character]) -> None:
    """What comes back may have the name that something else has been given since."""
    traits = Trait.objects.filter(character__in=characters)
    items = Item.objects.filter(character__in=characters).values_list("name", "character")
    seen = set()
    for name, *place in [*traits.values_list("name", "character", "category", "item"), *items]:
        if (key := (str(name).casefold(), *place)) in seen:
            raise _refusal("cannot_undo", f"That would name “{name}” twice. Rename it first.")
        seen.add(key)


def _refusal(code: str, detail: str) -> Refusal:
    return Refusal(code, detail, rule="undo")
