"""Where a conflict can start from: a scene still to play, with its planned stones."""

from collections import Counter
from dataclasses import dataclass, field

from campaigns.stories.queries.scenes import RunningOrder, SceneView
from characters.models import Character


@dataclass(frozen=True)
class Opening:
    """`stones`, by character, are within each cap and what is left of the pool."""

    encounters: list[int]
    stones: dict[int, int]
    planned: dict[int, int] = field(default_factory=dict)


def opening_of(order: RunningOrder, scene: SceneView) -> Opening:
    """An encounter with no planned stones is taken at its boxes. Other stones are faced once."""
    owed = [encounter for encounter in scene.encounters if encounter.owed]
    allotted = order.allotted[scene.id].items()
    wanted = Counter({who: n for who, n in allotted if n and (scene.id, who) not in order.faced})
    for encounter in owed:
        wanted[encounter.character] += (
            encounter.boxes if encounter.stones is None else encounter.stones
        )
    stones, left = {}, order.plan.pool.left
    for member in order.plan.cast:
        if (
            member.character in wanted
            and member.in_play
            and member.status == Character.Status.ALIVE
        ):
            stones[member.character] = min(wanted[member.character], member.cap, left)
            left -= stones[member.character]
    return Opening([encounter.id for encounter in owed], stones, dict(wanted))
