"""Where a conflict can start from: a scene still to play, with its planned stones."""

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
    """Someone with no planned stones faces the boxes of their encounters."""
    owed = [encounter for encounter in scene.encounters if encounter.owed]
    wanted = order.ahead_in(scene)
    for encounter in [each for each in owed if each.character not in wanted]:
        wanted[encounter.character] += encounter.boxes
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
