"""The log as a viewer may read it, and what in it they may undo."""

from django.db.models import Q, QuerySet

from campaigns.core.control import controls
from campaigns.models.campaign import Membership
from campaigns.models.event import OF_PLAY, STANDING, Audience, Event, Undo
from characters.models import Character

RETURNED = "words.returned"
SHEET_EDITS = ("character.edited", "character.corrected")


def events(viewer: Membership) -> QuerySet[Event]:
    audiences = [Audience.TABLE, Audience.GM] if viewer.is_gm else [Audience.TABLE]
    shown = Q(audience__in=audiences) | Q(audience=Audience.ACTOR, actor=viewer.pk)
    return _log(viewer).filter(shown).order_by("seq")


def events_about(
    viewer: Membership, character: Character, before: int | None = None
) -> QuerySet[Event]:
    """Latest first."""
    earlier = Q() if before is None else Q(involved__seq__lt=before)
    about = events(viewer).filter(earlier, involved__character=character)
    return about.order_by("-involved__seq")


def returned_to(viewer: Membership, most: int) -> list[str]:
    """The latest lines that give the viewer back words of theirs."""
    lines = events(viewer).filter(kind=RETURNED).reverse()
    return list(lines.values_list("text", flat=True)[:most])


def latest_act(viewer: Membership) -> Event | None:
    """What the GM would undo next."""
    return _log(viewer).filter(OF_PLAY).order_by("-seq").first() if viewer.is_gm else None


def latest_pause(viewer: Membership) -> int | None:
    """The `seq` that tells one pause from the next."""
    pauses = _log(viewer).filter(kind="table.paused")
    return pauses.order_by("-seq").values_list("seq", flat=True).first()


def undoable_for(viewer: Membership, character: Character) -> Event | None:
    """The latest thing done to a character that the viewer may take back out of turn."""
    if not controls(viewer, character):
        return None
    latest = latest_change(character)
    if viewer.is_gm and latest and latest.undo == Undo.AUTHOR and latest.actor_id != viewer.pk:
        latest = latest_change(character, OF_PLAY)
    return latest if latest and may_undo_out_of_turn(viewer, latest) else None


def may_undo_out_of_turn(viewer: Membership, event: Event) -> bool:
    """If they act for its characters, and nothing has been done to those since."""
    if event.undo == Undo.AUTHOR:
        return event.actor_id == viewer.pk
    return event.undo == Undo.OWNER or (viewer.is_gm and event.kind == "conflict.drew")


def what_counts(viewer: Membership, event: Event) -> Q:
    """The later acts that stand in the way of undoing this one. The GM passes over words."""
    return OF_PLAY if viewer.is_gm and event.undo != Undo.AUTHOR else STANDING


def latest_change(character: Character, among: Q = STANDING) -> Event | None:
    changes = Event.objects.defer("changes").filter(among, involved__character=character.pk)
    return changes.order_by("-involved__seq").first()


def _log(viewer: Membership) -> QuerySet[Event]:
    return Event.objects.filter(campaign=viewer.campaign_id).defer("changes")
