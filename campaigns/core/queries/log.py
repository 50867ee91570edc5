"""The log a page at a time, with what its reader may undo."""

from dataclasses import dataclass

from django.db.models import OuterRef, Q, QuerySet, Subquery

from campaigns.core.control import controlled_by
from campaigns.core.queries.events import events, events_about, latest_act, may_undo_out_of_turn
from campaigns.models.campaign import Membership
from campaigns.models.event import OF_PLAY, STANDING, Event
from characters.models import Character

PAGE = 50
Log = QuerySet[Event]


@dataclass(frozen=True)
class LogPage:
    """`older` is the `before` of the next page, and `undoable` holds `seq`s."""

    events: list[Event]
    older: int | None
    undoable: set[int]


def read_log(
    viewer: Membership, before: int | None = None, about: Character | None = None
) -> LogPage:
    before = viewer.campaign.seq + 1 if before is None else before
    whole = events(viewer).filter(seq__lt=before).reverse()
    found = list((events_about(viewer, about, before) if about else whole)[: PAGE + 1])
    shown = found[:PAGE]
    return LogPage(shown, shown[-1].seq if len(found) > PAGE else None, _undoable(viewer, shown))


def read_onward(log: Log, after: int, limit: int) -> tuple[list[Event], int | None]:
    """`log` is oldest first. With the events comes the `after` of the next page, if any."""
    found = list(log.filter(seq__gt=after)[: limit + 1])
    return found[:limit], found[limit - 1].seq if found[limit:] else None


def history_of(viewer: Membership, character: Character) -> Log:
    """Oldest first."""
    return events_about(viewer, character).reverse()


def lately(viewer: Membership, most: int) -> list[Event]:
    """Latest first, without what was undone."""
    return list(events(viewer).filter(undone=False).reverse()[:most])


def _undoable(viewer: Membership, shown: list[Event]) -> set[int]:
    latest, next_for_gm = _latest_changes(viewer), latest_act(viewer)
    own = (e for e in shown if e.seq in latest and may_undo_out_of_turn(viewer, e))
    return {e.seq for e in own} | {e.seq for e in shown if e == next_for_gm}


def _latest_changes(viewer: Membership) -> set[int]:
    def latest(among: Q) -> Subquery:
        changes = Event.objects.filter(among, involved__character=OuterRef("pk"))
        return Subquery(changes.order_by("-involved__seq").values("seq")[:1])

    columns = [latest(STANDING), latest(OF_PLAY)] if viewer.is_gm else [latest(STANDING)]
    return {seq for row in controlled_by(viewer).values_list(*columns) for seq in row}
