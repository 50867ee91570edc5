"""The exact chance that the rest of a story hurts or kills each character in play."""

from collections import Counter
from dataclasses import dataclass
from decimal import Decimal

from django.db.models import F

from campaigns.core.access import require_gm
from campaigns.models.campaign import Membership
from campaigns.models.conflict import Contest
from campaigns.models.story import Story
from campaigns.stories.queries.scenes import RunningOrder, running_order
from characters.models import Character
from characters.queries.values import sheets_of
from heartbreaker.rules.prep.danger import any_death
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
    """`any_death` is the chance that at least one character dies."""

    share: float
    foe_target: int
    characters: list[CharacterForecast]
    any_death: float = 0.0


def story_forecast(viewer: Membership, story: Story, share: Decimal) -> StoryForecast:
    require_gm(viewer, "see the forecast")
    return forecast_of(story, running_order(viewer, story), share)


def forecast_of(story: Story, order: RunningOrder, share: Decimal) -> StoryForecast:
    check_share(share)
    target, ahead = story.rules.foe_target, _stones_ahead(story, order)
    characters = [
        _forecast(key, sheet, min(ahead[key], story.left), share, target)
        for key, sheet in sheets_at_risk(story).items()
    ]
    return StoryForecast(float(share), target, characters, any_death(c.death for c in characters))


def sheets_at_risk(story: Story) -> dict[int, Sheet]:
    parts = story.participants.filter(character__status=Character.Status.ALIVE)
    return sheets_of(part.character for part in parts.select_related("character") if part.in_play)


def _stones_ahead(story: Story, order: RunningOrder) -> Counter[int]:
    """What is planned for the encounters still owed, within the cap of each scene.

    One with no plan, nor any for its character in its scene, counts for its boxes, less what has
    been spent outside the played ones.
    """
    planned: dict[tuple[int | None, int], int] = {}
    unplanned: Counter[int] = Counter()
    for scene in (scene for scene in order.scenes if not scene.played):
        planned |= {(scene.id, who): n for who, n in order.ahead_in(scene).items()}
    for each in (each for each in order.plan.encounters if each.owed):
        if each.stones is None and (each.scene, each.character) not in planned:
            unplanned[each.character] += each.boxes
        elif each.scene is None:
            planned[-each.id, each.character] = each.stones or 0
    ahead = unplanned - _improvised(story)
    caps = {member.character: member.cap for member in order.plan.cast}
    for (_, character), stones in planned.items():
        ahead[character] += min(stones, caps[character])
    return ahead


def _improvised(story: Story) -> Counter[int]:
    contests = Contest.objects.filter(conflict__story=story)
    as_planned = contests.filter(
        conflict__links__encounter__played=True,
        conflict__links__encounter__character=F("character"),
    )
    spent: Counter[int] = Counter()
    for character, stones in contests.exclude(pk__in=as_planned).values_list("character", "stones"):
        spent[character] += stones
    return spent


def _forecast(
    character: int, sheet: Sheet, stones: int, share: Decimal, foe_target: int
) -> CharacterForecast:
    found = forecast(sheet, stones=stones, share=share, foe_target=foe_target)
    counts = (stones, found.boxes, found.unchecked, found.life)
    return CharacterForecast(character, sheet.name, *counts, float(found.hurt), float(found.death))
