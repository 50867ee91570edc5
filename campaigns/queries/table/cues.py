"""What each running story has in store: where the GM may open a conflict, and the scene on show."""

from dataclasses import dataclass

from campaigns.models.campaign import Membership
from campaigns.models.story import Story
from campaigns.queries.openings import Opening, openings
from campaigns.queries.scenes import SceneView, running_order
from campaigns.queries.table.overview import Table
from campaigns.queries.table.party import AtTable
from campaigns.queries.table.running import RunningStory, ToPlay


@dataclass(frozen=True)
class Target:
    """Someone whom the GM could oppose with up to `most` stones, and what they have yet to meet."""

    character: AtTable
    free: bool
    most: int
    encounters: list[ToPlay]

    @property
    def stone_choices(self) -> range:
        return range(self.most + 1)


@dataclass(frozen=True)
class Cue:
    """A conflict ready to open, perhaps from a scene. Stones are None for those not in it."""

    scene: Opening | None
    against: list[tuple[Target, int | None]]


@dataclass(frozen=True)
class Cues:
    """`scenes` are the GM's. Everyone else has `revealed`: the last that is shown and unplayed."""

    story: RunningStory
    targets: list[Target]
    scenes: list[Cue]
    revealed: SceneView | None

    @property
    def improvised(self) -> Cue:
        alone = len(self.targets) == 1
        return Cue(None, [(each, min(each.most, 1) if alone else None) for each in self.targets])


def cues(viewer: Membership, shown: Table) -> list[Cues]:
    rows = Story.objects.in_bulk([story.id for story in shown.stories])
    return [_cues(viewer, shown, each, rows[each.id]) for each in shown.stories if each.id in rows]


def _cues(viewer: Membership, shown: Table, story: RunningStory, row: Story) -> Cues:
    if not viewer.is_gm:
        unplayed = [scene for scene in running_order(viewer, row).scenes if not scene.played]
        return Cues(story, [], [], unplayed[-1] if unplayed else None)
    targets = _targets(shown, story)
    scenes = [
        Cue(scene, [(each, scene.stones.get(each.character.id)) for each in targets])
        for scene in openings(viewer, row)
    ]
    return Cues(story, targets, scenes, None)


def _targets(shown: Table, story: RunningStory) -> list[Target]:
    free = {each.id for each in shown.free}
    return [
        Target(
            character=each,
            free=each.id in free,
            most=min(each.cap, story.left),
            encounters=[one for one in story.to_play if one.character == each.id],
        )
        for each in shown.characters
        if each.story == story.id
    ]
