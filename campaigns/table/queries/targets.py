"""Where the GM may open a conflict in each running story, and against whom."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaigns.table.queries.overview import Table
from campaigns.table.queries.party import AtTable
from campaigns.table.queries.running import RunningStory, SceneToPlay, ToPlay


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
class ProposedConflict:
    """A conflict ready to open, perhaps from a scene. Stones are None for those not in it."""

    scene: SceneToPlay | None
    against: list[tuple[Target, int | None]]
    prepared: Sequence[ToPlay] = ()

    @property
    def planned(self) -> dict[int, int]:
        """By character, before the cap and the pool had their say."""
        return {each.character: each.planned for each in self.scene.against} if self.scene else {}


@dataclass(frozen=True)
class Proposals:
    story: RunningStory
    targets: list[Target]

    @property
    def scenes(self) -> list[ProposedConflict]:
        return [self._cue(scene) for scene in self.story.scenes]

    @property
    def improvised(self) -> ProposedConflict:
        alone = len(self.targets) == 1
        return ProposedConflict(
            None, [(each, min(each.most, 1) if alone else None) for each in self.targets]
        )

    def _cue(self, scene: SceneToPlay) -> ProposedConflict:
        planned = {each.character: each.stones for each in scene.against}
        against = [(each, planned.get(each.character.id)) for each in self.targets]
        woven = (each for each in self.story.to_play if each.id in scene.encounters)
        return ProposedConflict(
            scene, against, [each for each in woven if each.title or each.notes]
        )


def cues(shown: Table) -> list[Proposals]:
    return [Proposals(story, _targets(shown, story)) for story in shown.stories]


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
