"""Where a conflict can start from: a scene still to play, with its planned stones."""

from collections import Counter
from dataclasses import dataclass

from campaigns.models.campaign import Membership
from campaigns.models.story import Story
from campaigns.queries.access import require_gm
from campaigns.queries.scenes import RunningOrder, SceneView, running_order


@dataclass(frozen=True)
class Opening:
    """`stones`, by character, are within each cap and what is left of the pool."""

    scene: int
    number: int
    title: str
    notes: str
    revealed: bool
    encounters: list[int]
    stones: dict[int, int]


def openings(viewer: Membership, story: Story) -> list[Opening]:
    require_gm(viewer, "see the story’s prep")
    order = running_order(viewer, story)
    return [opening_of(order, scene) for scene in order.scenes if not scene.played]


def opening_of(order: RunningOrder, scene: SceneView) -> Opening:
    """An encounter with no planned stones is taken at its boxes."""
    owed = [encounter for encounter in scene.encounters if encounter.owed]
    wanted = Counter(order.allotted[scene.id])
    for encounter in owed:
        wanted[encounter.character] += (
            encounter.boxes if encounter.stones is None else encounter.stones
        )
    stones, left = {}, order.plan.pool.left
    for member in order.plan.cast:
        if member.character in wanted and member.in_play and member.status == "alive":
            stones[member.character] = min(wanted[member.character], member.cap, left)
            left -= stones[member.character]
    ids = [encounter.id for encounter in owed]
    return Opening(scene.id, scene.number, scene.title, scene.notes, scene.revealed, ids, stones)
