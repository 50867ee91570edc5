"""Scenes that were removed. The GM's line of the log keeps each, so it travels with an export."""

from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from campaigns.core.access import require_gm_of
from campaigns.core.queries.events import events
from campaigns.models.campaign import Membership
from campaigns.models.event import Event
from campaigns.models.plot import Plot
from campaigns.models.story import Scene, Story
from heartbreaker.rules.prep.plots import NOUNS

LISTED = 20
WORDS = (*Scene.PUBLIC, *Scene.SECRET)
DRAFTED_FROM = {"prompt": str, "typed": str, "spot_number": int, "clue_number": int}


@dataclass(frozen=True)
class RemovedScene:
    """`event` is the `seq` of its removal, and `number` the place that it had."""

    event: int
    number: int
    beat: str
    words: dict[str, str]
    encounters: list[int]


def keepsake(scene: Scene) -> dict[str, Any]:
    return {
        **{name: getattr(scene, name) for name in (*WORDS, *DRAFTED_FROM, "beat", "revealed")},
        "number": list(scene.story.scenes.values_list("pk", flat=True)).index(scene.pk) + 1,
        "held": [{"encounter": row.pk} for row in scene.encounters.order_by("place")],
        "allotted": list(scene.allotments.values("character", "stones")),
        "fought": [{"conflict": pk} for pk in scene.conflicts.values_list("pk", flat=True)],
        "names": Plot.objects.filter(story=scene.story_id).values(*NOUNS).first(),
    }


def removals(viewer: Membership, story: Story) -> QuerySet[Event]:
    require_gm_of(viewer, story, "see the scenes that were removed")
    return events(viewer).filter(story=story, kind="prep.changed", data__has_key="removed")


def removed_scenes(viewer: Membership, story: Story) -> list[RemovedScene]:
    """Latest first."""
    return [removed_by(line) for line in removals(viewer, story).reverse()[:LISTED]]


def removed_by(line: Event) -> RemovedScene:
    return RemovedScene(
        event=line.seq,
        number=_kept(line, "number", int),
        beat=_kept(line, "beat", str),
        words={name: _kept(line, name, str) for name in WORDS},
        encounters=[_part(each, "encounter", int) for each in _kept(line, "held", list)],
    )


def allotted_by(line: Event) -> dict[int, int]:
    """By character, the stones that it planned outside its encounters."""
    kept = _kept(line, "allotted", list)
    return {_part(each, "character", int): _part(each, "stones", int) for each in kept}


def fought_in(line: Event) -> set[int]:
    kept = _kept(line, "fought", list)
    return {_part(each, "conflict", int) for each in kept}


def drafted_from(line: Event) -> dict[str, Any]:
    """The fields by which its drafted text follows the plot."""
    return {name: _kept(line, name, kind) for name, kind in DRAFTED_FROM.items()}


def names_then(line: Event) -> dict[str, Any]:
    """The plot's, when the scene was removed."""
    kept = _kept(line, "names", dict)
    return {noun: name for noun in NOUNS if (name := _part(kept, noun, str))}


def was_revealed(line: Event) -> bool:
    return bool(_kept(line, "revealed", bool))


def _kept(line: Event, key: str, kind: type) -> Any:
    return _part(_part(line.data, "removed", dict), key, kind)


def _part(data: Any, key: str, kind: type) -> Any:
    """An imported event's data can hold anything."""
    value = data.get(key) if isinstance(data, dict) else None
    return value if isinstance(value, kind) else kind()
