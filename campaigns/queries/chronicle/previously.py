"""A short recap of the last session, to open the next with."""

from dataclasses import dataclass
from datetime import datetime

from campaigns.models.campaign import Membership
from campaigns.models.session import Game
from campaigns.queries.chronicle.lines import HEADLINES, public_lines

MOST_LINES = 6


@dataclass(frozen=True)
class Recap:
    """The session's last turns of events, and the Markdown last added to its chronicle."""

    session: int
    number: int
    opened_at: datetime
    lines: list[str]
    recollection: str


def previously(viewer: Membership) -> Recap | None:
    ended = viewer.campaign.sessions.filter(game=Game.HEARTBREAKER).exclude(ended_at=None)
    if not (last := ended.order_by("number").last()):
        return None
    headlines = public_lines(viewer).filter(session=last, kind__in=HEADLINES).reverse()
    lines = list(headlines.values_list("text", flat=True)[:MOST_LINES])
    added = viewer.campaign.recollections.filter(session=last).last()
    return Recap(last.pk, last.number, last.opened_at, lines[::-1], added.text if added else "")
