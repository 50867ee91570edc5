"""What an editor works on: a character as it stood at one moment."""

from dataclasses import dataclass, replace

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


def ratings_of(sheet: Sheet, ruleset: Ruleset) -> Ratings:
    return sheet.ratings or ratings_in_play(None, ruleset.ratings)
