"""The party at a glance."""

from dataclasses import dataclass

from campaigns.core.control import characters_in, owns
from campaigns.models.campaign import Membership
from characters.models import Character
from characters.queries.party import warnings_for
from characters.queries.values import sheets_of
from heartbreaker.rules.sheet import Category, Sheet, total_boxes


@dataclass(frozen=True)
class Glance:
    character: Character
    sheet: Sheet
    mine: bool
    off_budget: bool

    @property
    def calling(self) -> str:
        return ", ".join(trait.name for trait in self.sheet.under(Category.PROFESSION))

    @property
    def boxes(self) -> int:
        return total_boxes(self.sheet.all_traits) - self.sheet.life.boxes


def roll_call(viewer: Membership) -> list[Glance]:
    """The viewer's own come first."""
    rows = list(characters_in(viewer).select_related("owner"))
    sheets = sheets_of(rows)
    glances = [_glance(viewer, row, sheets[row.pk]) for row in rows]
    return sorted(glances, key=lambda glance: not glance.mine)


def _glance(viewer: Membership, character: Character, sheet: Sheet) -> Glance:
    off_budget = not character.first_sheet and bool(warnings_for(viewer, character, sheet))
    return Glance(character, sheet, owns(viewer, character), off_budget)
