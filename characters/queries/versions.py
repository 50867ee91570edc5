"""What an editor works on: a character as it stood at one moment."""

from dataclasses import dataclass, replace

from django.db.models import Q

from campaigns.core.queries.events import SHEET_EDITS, events_about
from campaigns.models.campaign import Membership
from characters.models import Character
from characters.queries.values import sheet_of
from heartbreaker.rules.ratings import ratings_in_play
from heartbreaker.rules.ruleset import Ruleset
from heartbreaker.rules.sheet import Ratings, Sheet


@dataclass(frozen=True)
class Version:
    sheet: Sheet
    notes: str = ""
    burden: int = 0
    seq: int | None = None
    """How far the log had got, if that is known."""


def version_of(character: Character, ruleset: Ruleset) -> Version:
    """With its ratings spelled out, so that each can be edited by itself."""
    sheet = sheet_of(character)
    sheet = replace(sheet, ratings=ratings_of(sheet, ruleset))
    return Version(sheet, character.notes, character.burden)


def mended_since(viewer: Membership, character: Character, seq: int | None) -> set[str | int]:
    """What an edit, a correction or an undo has changed since `seq`, as `SheetMerger` takes it."""
    if seq is None:
        return set()
    lines = events_about(viewer, character)
    undos = lines.filter(seq__gt=seq, kind="undo").values_list("data", flat=True)
    edits = Q(seq__gt=seq, kind__in=SHEET_EDITS, undone=False)
    taken_back = Q(seq__lte=seq, seq__in=[data["undid"] for data in undos])
    mended: set[str | int] = set()
    for changes in lines.filter(edits | taken_back).values_list("changes", flat=True):
        for _, label, pk, before in (each for each in changes if each[0] == "changed"):
            if label == "characters.Trait" and "checked" in before:
                mended.add(pk)
            elif (label, pk) == ("characters.Character", character.pk):
                mended.update(before)
    return mended


def ratings_of(sheet: Sheet, ruleset: Ruleset) -> Ratings:
    return sheet.ratings or ratings_in_play(None, ruleset.ratings)
