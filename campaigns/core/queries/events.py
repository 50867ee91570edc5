"""The log as a viewer may read it, and what in it they may undo."""

from django.db.models import Q, QuerySet

from campaigns.core.control import controls
from campaigns.models.campaign import Membership
from campaigns.models.event import STANDING, Audience, Event, Undo
from characters.models import Character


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


def latest_act(viewer: Membership) -> Event | None:
    """What the GM would undo next."""
    return _log(viewer).filter(STANDING).order_by("-seq").first() if viewer.is_gm else None


def undoable_for(viewer: Membership, character: Character) -> Event | None:
    """The latest change to a character, if it is one that its player may take back."""
    if not controls(viewer, character):
        return None
    latest = latest_change(character)
    return latest if latest and latest.undo == Undo.OWNER else None


def latest_change(character: Character) -> Event | None:
    changes = Event.objects.defer("changes").filter(STANDING, involved__character=character.pk)
    return changes.order_by("-involved__seq").first()


def _log(viewer: Membership) -> QuerySet[Event]:
    return Event.objects.filter(campaign=viewer.campaign_id).defer("changes")
