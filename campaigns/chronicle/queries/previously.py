"""A short recap of the last session, to open the next with."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from operator import itemgetter

from campaigns.chronicle.queries.lines import HEADLINES, public_lines, tale_of
from campaigns.models.campaign import Membership
from campaigns.table.queries.sessions import evenings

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
    if not (last := evenings(viewer).exclude(ended_at=None).first()):
        return None
    headlines = public_lines(viewer).filter(session=last, kind__in=HEADLINES).reverse()
    latest = [
        (event.conflict.title if event.conflict else "", tale_of(event))
        for event in headlines.select_related("conflict")[:MOST_LINES]
    ]
    lines = [_under(title, same) for title, same in groupby(latest[::-1], itemgetter(0))]
    added = viewer.campaign.recollections.filter(session=last).last()
    return Recap(last.pk, last.number, last.opened_at, lines, added.text if added else "")


def _under(title: str, lines: Iterable[tuple[str, str]]) -> str:
    told = " ".join(text for _, text in lines)
    return f"In “{title}”, {told}" if title else told
