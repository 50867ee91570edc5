"""Keeps the tab's title true, on every page, through the acts that pages do not fetch for."""

from collections.abc import Iterator

from campaigns.core.regions import Screen, Update, region
from campaigns.waiting.queries import turns_in


@region("conflict.", screens=[Screen.TABLE, Screen.OTHER])
def turn(update: Update) -> Iterator[str]:
    # A draw changes nobody's turn, unless its player had stopped.
    if all(e.kind == "conflict.drew" and not e.data.get("had_stopped") for e in update.events):
        return
    turns = update.once("turns", lambda: turns_in([update.viewer.campaign_id]))
    waiting = any(each.member == update.viewer for each in turns)
    yield update.draw("waiting/mark.html", waiting, waiting=waiting)
