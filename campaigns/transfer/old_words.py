"""1.0.0 left in the log the epitaphs and narration that were later changed. This takes them out.

A migration calls it as well as the import, so it uses no model's methods.
"""

from typing import Any

from django.apps.registry import Apps
from django.db import DEFAULT_DB_ALIAS

from campaigns.heel.commands.narration import RETOLD
from characters.commands import epitaphs


def withdraw_old_words(apps: Apps, campaign: int, database: str = DEFAULT_DB_ALIAS) -> None:
    def rows_of(model: str) -> Any:
        return apps.get_model(model)._base_manager.using(database)

    log = rows_of("campaigns.Event").filter(campaign=campaign).order_by("seq")
    _epitaphs(log, rows_of("characters.Character"))
    _narration(log, rows_of("campaigns.Caption").filter(game__session__campaign=campaign))


def _epitaphs(log: Any, characters: Any) -> None:
    old = log.filter(kind=epitaphs.WRITTEN).exclude(data__has_key="character")
    for character in characters.filter(involvements__event__in=old).distinct():
        theirs = log.filter(involved__character=character)
        standing = theirs.filter(kind=epitaphs.WRITTEN, undone=False)
        ending = f"“{character.epitaph}”" if character.epitaph else "’s epitaph."
        kept = standing.filter(text__endswith=ending).last()
        epitaphs.withdraw(character, theirs.exclude(seq=kept.seq) if kept else theirs)


def _narration(log: Any, captions: Any) -> None:
    told = {str([each.game_id, each.part, each.number]): each.text for each in captions}
    for pk, text, data in list(log.filter(kind="heel.told").values_list("pk", "text", "data")):
        spot = [data.get(key) for key in ("game", "part", "number")]
        _, _, words = text.partition(f" told the {spot[1]}: ")
        if spot[0] and words not in told.get(str(spot), ""):
            log.filter(pk=pk).update(text=RETOLD)
