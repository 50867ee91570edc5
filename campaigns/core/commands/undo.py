"""Undo is a forward step: it puts back what an act changed, and says so in the log."""

from django.db import IntegrityError, transaction

from campaigns.core.access import require_player
from campaigns.core.act import command, record
from campaigns.core.control import controls
from campaigns.core.news import sheets_changed
from campaigns.core.queries import events
from campaigns.models.campaign import Membership
from campaigns.models.event import Event, Undo
from campaigns.models.tracking import revert, untracked
from characters.models import Character
from heartbreaker.rules.errors import Forbidden, Missing, Refusal


@command
def undo(*, actor: Membership, seq: int | None = None) -> Event:
    """`seq` names the act, so that two taps never undo two. Without it, the actor's latest."""
    require_player(actor, "undo")
    event = _named(actor, seq) if seq is not None else _latest(actor)
    characters = list(Character.objects.filter(involvements__event=event))
    _check(actor, event, characters)
    _put_back(event)
    sheets_changed.send(None, campaign=actor.campaign)
    event.refresh_from_db(fields=["story"])
    return record(
        "undo",
        f"{actor.name} undid this: {event.text}",
        data={"undid": event.seq},
        audience=event.audience,  # type: ignore[arg-type]
        characters=characters,
        story=event.story,
    )


def _named(actor: Membership, seq: int) -> Event:
    """Any of an act's lines names it, though one of them holds all its changes."""
    log = events.events(actor)
    if not (event := log.filter(seq=seq).first()):
        raise Missing
    lead = log.filter(seq__gte=event.act).exclude(act=event.act, undo=Undo.NOBODY).first()
    return lead if lead and lead.act == event.act else event


def _latest(actor: Membership) -> Event:
    own = (events.undoable_for(actor, character) for character in actor.characters.all())
    event = events.latest_act(actor) or max(filter(None, own), key=lambda e: e.seq, default=None)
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
    theirs = event.undo == Undo.OWNER and all(controls(actor, each) for each in characters)
    if not theirs and not actor.is_gm:
        raise Forbidden("gm_only", "Only the GM can undo that.", rule="undo")
    if not theirs or any(events.latest_change(each) != event for each in characters):
        raise _refusal("not_latest", "Something has happened since. Undo goes latest first.")


def _put_back(event: Event) -> None:
    try:
        with transaction.atomic(), untracked():
            revert(event.changes)
    except IntegrityError as error:
        raise _refusal("cannot_undo", "What has changed since leaves no way back.") from error
    # The act's other events are its neighbours; the range keeps the search among them.
    log = Event.objects.filter(campaign=event.campaign_id, seq__gte=event.act)
    after = log.exclude(act=event.act).order_by("seq").values_list("seq", flat=True).first()
    (log.filter(seq__lt=after) if after else log).update(undone=True)


def _refusal(code: str, detail: str) -> Refusal:
    return Refusal(code, detail, rule="undo")
