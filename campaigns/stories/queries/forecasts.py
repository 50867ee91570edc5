"""The exact chance that the rest of a story hurts or kills each character in play."""

from dataclasses import dataclass
from decimal import Decimal

from campaigns.core.access import require_gm
from campaigns.models.campaign import Membership
from campaigns.models.story import Story
from campaigns.stories.queries.stone_budget import CharacterBudget, stone_budget
from characters.models import Character
from characters.queries.values import sheets_of
from heartbreaker.rules.prep.forecast import check_share, forecast
from heartbreaker.rules.sheet import Sheet


@dataclass(frozen=True)
class CharacterForecast:
    """`stones` against `boxes` of the `unchecked` that they have, with `life` left to lose."""

    character: int
    name: str
    stones: int
    boxes: int
    unchecked: int
    life: int
    hurt: float
    death: float


@dataclass(frozen=True)
class StoryForecast:
    share: float
    foe_target: int
    characters: list[CharacterForecast]


def story_forecast(viewer: Membership, story: Story, share: Decimal) -> StoryForecast:
    require_gm(viewer, "see the forecast")
    check_share(share)
    parts = story.participants.filter(character__status=Character.Status.ALIVE)
    sheets = sheets_of(part.character for part in parts.select_related("character") if part.in_play)
    target = story.rules.foe_target
    characters = [
        _forecast(budget, sheets[budget.character], story.left, share, target)
        for budget in stone_budget(viewer, story).characters
        if budget.character in sheets
    ]
    return StoryForecast(float(share), target, characters)


def _forecast(
    budget: CharacterBudget, sheet: Sheet, pool: int, share: Decimal, foe_target: int
) -> CharacterForecast:
    """An encounter that has no budget yet counts for the stones that it contributed."""
    stones = min(max(budget.planned + budget.unbudgeted - budget.spent, 0), pool)
    found = forecast(sheet, stones=stones, share=share, foe_target=foe_target)
    counts = (stones, found.boxes, found.unchecked, found.life)
    return CharacterForecast(
        budget.character, sheet.name, *counts, float(found.hurt), float(found.death)
    )
