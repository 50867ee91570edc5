"""What a draft of the running order has to work with, and what it must leave alone."""

from collections import Counter
from dataclasses import dataclass, field
from random import Random

from campaigns.core.access import require_gm_of
from campaigns.models.campaign import Membership
from campaigns.models.story import Encounter, Scene, Story
from campaigns.stories.queries.ideas import prompts_of, subject_of
from campaigns.stories.queries.plots import used_lately
from campaigns.stories.queries.scenes import RunningOrder
from characters.models import Character
from characters.queries.values import sheets_of
from heartbreaker.rules.dice import TARGET
from heartbreaker.rules.prep.choosing import Chooser
from heartbreaker.rules.prep.danger import Standing, standing_of
from heartbreaker.rules.prep.drafting import Role
from heartbreaker.rules.prep.kinds import Danger
from heartbreaker.rules.prep.outlines import Brief
from heartbreaker.rules.prep.weaving import Thread
from heartbreaker.seed_data.stories import storybook


@dataclass(frozen=True)
class Material:
    """`stale` scenes are as a draft left them; `free` encounters are in no `kept` scene."""

    kept: list[Scene]
    stale: list[Scene]
    free: list[Encounter]
    roles: dict[int, Role]
    pool: int
    party: dict[int, Standing] = field(default_factory=dict)
    foe_target: int = TARGET
    lead: int | None = None

    @property
    def threads(self) -> list[Thread]:
        return [_thread(row) for row in self.free]

    @property
    def draft(self) -> list[int]:
        """Tells one draft from the next."""
        return [scene.pk for scene in self.stale]

    @property
    def has_draft(self) -> bool:
        return bool(self.stale)

    @property
    def fewest(self) -> int:
        return len(self.kept) + 1

    @property
    def most(self) -> int:
        return len(self.kept) + len(self.free)

    @property
    def suggested(self) -> int:
        return self.with_kept(len(self.stale) or self.brief(None).length)

    def with_kept(self, drafted: int) -> int:
        return min(len(self.kept) + max(drafted, 1), self.most)

    def brief(self, danger: Danger | None) -> Brief:
        return Brief(self.threads, self.party, self.pool, self.foe_target, danger, self.lead)


def material(viewer: Membership, story: Story, order: RunningOrder) -> Material:
    require_gm_of(viewer, story, "draft a story")
    rows = story.encounters.filter(lapsed=False).select_related("character").order_by("pk")
    begun = {row.scene_id for row in rows if row.played}
    begun |= set(story.conflicts.values_list("scene", flat=True))
    scenes = list(story.scenes.all())
    stale = [scene for scene in scenes if scene.drafted and scene.pk not in begun]
    open_to_us = {None, *(scene.pk for scene in stale)}
    owed_ids = {encounter.id for encounter in order.plan.encounters if encounter.owed}
    owed = [row for row in rows if row.pk in owed_ids]
    free = [row for row in owed if row.scene_id in open_to_us]
    promised = _promised(order, owed, open_to_us)
    casting = {row.character_id for row in free}
    roles = {
        m.character: Role(m.cap, m.stones - m.spent - promised[m.character])
        for m in order.plan.cast
        if m.character in casting
    }
    kept = [scene for scene in scenes if scene.pk not in open_to_us]
    cast = [member for member in order.plan.cast if member.in_play]
    sheets = sheets_of(Character.objects.filter(pk__in=[m.character for m in cast]))
    party = {
        key: standing_of(sheets[key], m.stones - m.spent - promised[key], promised[key])
        for m in cast
        for key in [m.character]
    }
    lead = next(
        (m.character for m in cast if m.owner == story.framed_by_id and m.character in casting),
        None,
    )
    pool = story.left - promised.total()
    return Material(kept, stale, free, roles, pool, party, story.rules.foe_target, lead)


def chooser_for(viewer: Membership, story: Story, chance: Random) -> Chooser:
    """It knows what the campaign has used, and what the story holds now."""
    held = [
        *story.scenes.values_list("prompt", flat=True),
        *story.encounters.filter(lapsed=False).values_list("prompt", flat=True),
    ]
    used = used_lately(story) | dict.fromkeys(held, 0)
    return Chooser(storybook(), prompts_of(viewer), used, chance)


def _promised(
    order: RunningOrder, owed: list[Encounter], open_to_us: set[int | None]
) -> Counter[int]:
    """The stones that the GM's own prep will still need, by character."""
    promised: Counter[int] = Counter()
    for row in owed:
        if row.scene_id not in open_to_us:
            promised[row.character_id] += row.boxes if row.stones is None else row.stones
        elif not row.drafted_stones:
            promised[row.character_id] += row.stones or 0
    for scene in order.scenes:
        if not scene.played:
            promised.update(order.allotted[scene.id])
    return promised


def _thread(row: Encounter) -> Thread:
    """Nothing is drafted into prep that the table can see."""
    written = row.revealed or (bool(row.title or row.notes) and not row.drafted_text)
    stones = (row.stones or 0) if row.revealed else None if row.drafted_stones else row.stones
    return Thread(row.pk, row.character_id, subject_of(row), row.boxes, stones, written)
