"""Which scenes are over, how each ended, and what of that is told."""

from collections import defaultdict
from collections.abc import Iterable
from re import Pattern

from django.db.models import Q

from campaigns.chronicle.telling.facts import carried
from campaigns.models.conflict import Conflict, Contest
from campaigns.models.event import Event
from campaigns.models.plot import Plot
from campaigns.models.story import Encounter, Participant, Scene, Story
from heartbreaker.rules.conflict import Result
from heartbreaker.rules.prep.slots import quotation

# A conflict's first line names its scene only if that was showing.
OPENED_IN_SIGHT = Q(events__kind="conflict.opened", events__data__has_key="scene")


def fought_in_sight(story: Story) -> set[int]:
    """An encounter can be fought alone while its scene is still secret."""
    conflicts = story.conflicts.filter(Q(scene__revealed=True) | OPENED_IN_SIGHT)
    return set(conflicts.values_list("scene", flat=True))


def scenes_over(scenes: Iterable[Scene]) -> dict[int, bool]:
    """By id, whether each was won, of those whose outcome is told or would be if all were shown."""
    return {pk: won for pk, (_, won) in _outcomes({scene.pk: scene for scene in scenes}).items()}


def sequels_of(scenes: dict[int, Scene]) -> dict[int, tuple[str, str, bool]]:
    """A clue is learned by winning, unless it quotes the plot's aim or secret word for word."""
    secrets = _secrets({scene.story_id for scene in scenes.values()})
    sequels = {}
    for pk, (last, won) in _outcomes(scenes).items():
        scene = scenes[pk]
        learned = won and not any(s.search(scene.clue) for s in secrets.get(scene.story_id, ()))
        sequels[last] = scene.won if won else scene.lost, scene.clue if learned else "", won
    return sequels


def _outcomes(scenes: dict[int, Scene]) -> dict[int, tuple[int, bool]]:
    """For each scene that is over, its last conflict and whether it was won."""
    over = scenes.keys() - _under_way(scenes)
    sides = Contest.objects.filter(conflict__scene__in=over).exclude(result=Result.VOID)
    by_scene = defaultdict(list)
    for side in sides.values_list("conflict__scene", "conflict", "result", named=True):
        by_scene[side.conflict__scene].append(side)
    outcomes = {}
    for pk, played in by_scene.items():
        if Result.OPEN not in (results := [Result(side.result) for side in played]):
            outcomes[pk] = max(side.conflict for side in played), carried(results)
    return outcomes


def _secrets(stories: set[int]) -> dict[int, list[Pattern[str]]]:
    """Each plot's aim and secret, and the earlier wordings that a clue was left quoting."""
    plots = Plot.objects.filter(story__in=stories).values_list("story", "aim", "secret")
    said = {story: parts for story, *parts in plots}
    lines = Event.objects.filter(story__in=said, kind="prep.changed", data__has_key="quoted")
    for story, data in lines.values_list("story", "data"):
        said[story].append(data["quoted"])
    return {pk: [quotation(str(part)) for part in parts if part] for pk, parts in said.items()}


def _under_way(scenes: dict[int, Scene]) -> set[int]:
    """Those that owe an encounter, unless the table has played them and then a later one."""
    stories = {scene.story_id for scene in scenes.values()}
    parts = Participant.objects.filter(story__in=stories).exclude(story__status=Story.Status.ENDED)
    cast = parts.select_related("character").defer("sheet", "character__notes")
    playing = {(part.story_id, part.character_id) for part in cast if part.in_play}
    unplayed = Encounter.objects.filter(scene__in=scenes, played=False, lapsed=False)
    owed = unplayed.values_list("scene", "story", "character")
    owing = {scene for scene, story, who in owed if (story, who) in playing}
    sides = Contest.objects.filter(conflict__story__in=stories).exclude(result=Result.VOID)
    shown = Q(scene__revealed=True) | Q(scene__in=scenes)
    begun = Conflict.objects.filter(shown, pk__in=sides.values("conflict"))
    latest_first = begun.order_by("-pk")
    furthest: dict[int, int] = {}
    waiting = set()
    for story, scene, position in latest_first.values_list("story", "scene", "scene__position"):
        if position >= furthest.get(story, 0):
            furthest[story] = position
            waiting.add(scene)
    passed = Conflict.objects.filter(OPENED_IN_SIGHT, scene__in=owing - waiting)
    return owing - set(passed.values_list("scene", flat=True))
