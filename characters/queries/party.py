"""A campaign's characters, and how each departs from the budget."""

from functools import lru_cache

from campaigns.core.control import controls
from campaigns.models.campaign import Membership
from characters.models import Character
from heartbreaker.rules import notation
from heartbreaker.rules.budget import budget_warnings
from heartbreaker.rules.ruleset import Ruleset
from heartbreaker.rules.sheet import Sheet

LIVING = [Character.Status.ALIVE, Character.Status.AT_DEATHS_DOOR]


def restorable_by(viewer: Membership) -> list[Character]:
    deleted = Character.objects.filter(campaign=viewer.campaign_id).exclude(deleted_at=None)
    return [each for each in deleted if each.restorable and controls(viewer, each)]


def notes_for(viewer: Membership, character: Character) -> str:
    """A deleted character's are left to their player and the GMs."""
    shown = not character.deleted_at or viewer.is_gm or viewer.pk == character.owner_id
    return character.notes if shown else ""


def warnings_for(viewer: Membership, character: Character, sheet: Sheet) -> list[str]:
    """Once it has played, by the sheet and the budget as both stood at its first story."""
    if not character.first_sheet:
        return budget_warnings(sheet, viewer.campaign.rules)
    ruleset = Ruleset.load(character.first_ruleset)
    return budget_warnings(_first(character.first_sheet), ruleset)


@lru_cache(maxsize=512)
def _first(text: str) -> Sheet:
    return notation.read_stored(text)
