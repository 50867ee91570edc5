"""What is pushed to the feed: one line for an event, drawn once for each audience."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from campaigns.core.regions import Screen, Update, narrow, region
from campaigns.feed.queries.lines import DICE, NEWS, SAID, Line, is_line, lines_of
from campaigns.feed.queries.messages import may_change
from campaigns.models.event import Event

narrow(*SAID)


@region(*SAID, *DICE, *NEWS, screens=[Screen.TABLE])
def lines(update: Update) -> Iterator[str]:
    for line in _lines(update, list(filter(is_line, update.events))):
        changeable = bool(line.message and may_change(update.viewer, line.message))
        line = replace(line, changeable=changeable)
        yield update.draw("feed/line.html", (line.event.seq, changeable), line=line, live=True)


@region(*SAID)
def latest(update: Update) -> Iterator[str]:
    tv, campaign = update.screen is Screen.TV, update.viewer.campaign_id
    for line in _lines(update, list(update.events))[-1:]:
        context = {"message": line.message, "campaign": campaign, "tv": tv}
        yield update.draw("feed/latest.html", (line.event.seq, tv), **context)


def _lines(update: Update, events: list[Event]) -> list[Line]:
    """Whoever may see an event may read its message, so one reading serves them all."""
    key = ("feed", *(event.seq for event in events))
    return update.once(key, partial(lines_of, update.viewer, events))
