"""The GM's planned stones, against the pool and the caps, and beside what has been spent."""

from collections import Counter
from dataclasses import dataclass

from campaigns.core.access import require_gm
from campaigns.models.campaign import Membership
from campaigns.models.story import Encounter, Story
from campaigns.stories.queries.scenes import RunningOrder, SceneView, running_order
from heartbreaker.rules.wording import counted


@dataclass(frozen=True)
class CharacterBudget:
    """`unbudgeted` is the boxes of their encounters that have no planned stones yet."""

    character: int
    name: str
    cap: int
    contributed: int
    planned: int
    unbudgeted: int
    spent: int


@dataclass(frozen=True)
class StoneBudget:
    pool: int
    planned: int
    spent: int
    characters: list[CharacterBudget]
    scenes: list[SceneView]
    warnings: list[str]

    @property
    def reserve(self) -> int:
        return max(self.pool - self.planned, 0)


def stone_budget(viewer: Membership, story: Story) -> StoneBudget:
    require_gm(viewer, "see the stone budget")
    return budget_of(running_order(viewer, story))


def budget_of(order: RunningOrder) -> StoneBudget:
    characters, pool = _characters(order), order.plan.pool
    planned = sum(each.planned for each in characters)
    warnings = _past_shares(characters, _planned_by_hand(order)) + _past_caps(order)
    if planned > pool.total:
        warnings.insert(0, f"The plan needs {planned} stones, and the pool has {pool.total}.")
    return StoneBudget(pool.total, planned, pool.spent, characters, order.scenes, warnings)


def _characters(order: RunningOrder) -> list[CharacterBudget]:
    planned: Counter[int] = Counter()
    unbudgeted: Counter[int] = Counter()
    for encounter in order.plan.encounters:
        planned[encounter.character] += encounter.stones or 0
        unbudgeted[encounter.character] += encounter.boxes if encounter.stones is None else 0
    for allotted in order.allotted.values():
        planned.update(allotted)
    return [
        CharacterBudget(
            m.character,
            m.name,
            m.cap,
            m.stones,
            planned[m.character],
            unbudgeted[m.character],
            m.spent,
        )
        for m in order.plan.cast
    ]


def _planned_by_hand(order: RunningOrder) -> set[int]:
    typed = Encounter.objects.filter(story=order.plan.id, lapsed=False, drafted_stones=False)
    allotted = (character for scene in order.allotted.values() for character in scene)
    return {*typed.filter(stones__gt=0).values_list("character", flat=True), *allotted}


def _past_shares(characters: list[CharacterBudget], by_hand: set[int]) -> list[str]:
    """A draft passes someone's share only to make the risks equal, which needs no warning."""
    return [
        f"{each.name} faces {counted(faced, 'stone')} and contributed {each.contributed}. "
        "A party’s whole pool turned on one character nearly always kills."
        for each in characters
        if (faced := max(each.planned * (each.character in by_hand), each.spent)) > each.contributed
    ]


def _past_caps(order: RunningOrder) -> list[str]:
    caps = {member.character: member.cap for member in order.plan.cast}
    planned = [
        (f"Scene {scene.number}", cell.name, cell.planned or 0, cell.cap)
        for scene in order.scenes
        for cell in scene.stones
    ] + [
        (f"“{e.trait}”", e.character_name, e.stones or 0, caps[e.character])
        for e in order.uncovered
    ]
    return [
        f"{where} plans {stones} stones on {name}, past the cap of {cap} for one conflict."
        for where, name, stones, cap in planned
        if stones > cap
    ]
