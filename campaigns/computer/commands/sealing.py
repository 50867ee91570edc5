"""Moves a draft between the story's own rows and its `SealedDraft`. None of this is play."""

from collections.abc import Collection, Iterable
from typing import Any

from django.db.models import QuerySet

from campaigns.models.plot import Plot
from campaigns.models.sealed import SealedDraft
from campaigns.models.story import Encounter, Scene
from campaigns.models.tracking import untracked
from heartbreaker.rules.prep.plots import NOUNS

DOOM = ("doom_1", "doom_2", "doom_3")
PLOT = ("aim", "secret", "scheme", *DOOM)
WHOLE_PLOT = (*PLOT, *NOUNS)
TOLD = {True: ("won", "clue"), False: ("lost", "loss")}
"""What winning a scene brings to light, and what losing it does."""
SCENE = (*Scene.PUBLIC, *Scene.SECRET, "beat", "prompt", "spot_number", "clue_number", "position")
# Planned stones stay in their rows, for the forecast.
PREP = ("title", "notes", "prompt", "place")


def seal(sealed: SealedDraft) -> None:
    story = sealed.story
    sealed.plot = _fields(Plot.objects.get(story=story), WHOLE_PLOT)
    Plot.objects.filter(story=story).update(**dict.fromkeys(PLOT, ""))
    to_come = story.scenes.filter(revealed=False)
    sealed.to_come = [_packed(scene) for scene in to_come.prefetch_related("encounters")]
    _take_out(to_come)
    sealed.save()


def take_up(sealed: SealedDraft) -> None:
    """Seals a story that came by import. Its scenes hold only what they have told."""
    dealt = sealed.story.scenes.filter(revealed=True)
    sealed.dealt = {str(scene.pk): _fields(scene, Scene.SECRET) for scene in dealt}
    seal(sealed)


def unseal(sealed: SealedDraft, *, to_come: bool) -> None:
    """For good. The scenes `to_come` are of use only to a GM who will play them."""
    show_plot(sealed, PLOT)
    for pk, fields in sealed.dealt.items():
        sealed.story.scenes.filter(pk=pk).update(**fields)
    for packed in sealed.to_come if to_come else ():
        _unpacked(sealed, packed["fields"], packed["encounters"])


def deal(sealed: SealedDraft, able: Collection[int]) -> Scene | None:
    """The next scene that holds any of the `able` encounters, as a row without its secrets."""
    while sealed.to_come:
        packed = sealed.to_come.pop(0)
        if angles := {pk: prep for pk, prep in packed["encounters"].items() if int(pk) in able}:
            secrets = {name: packed["fields"].pop(name) for name in Scene.SECRET}
            scene = _unpacked(sealed, packed["fields"], angles, revealed=True)
            sealed.dealt[str(scene.pk)] = secrets
            sealed.save()
            return scene
    return None


def take_back_dealt(sealed: SealedDraft) -> None:
    """A first scene that was undone belongs to the plot that it was drafted for."""
    _take_out(sealed.story.scenes.filter(pk__in=sealed.dealt), revealed=False)
    sealed.dealt = {}


def show_scene(sealed: SealedDraft, scene: Scene, names: Collection[str]) -> None:
    """Gives a scene these of its secret fields, and no others."""
    for name, text in sealed.dealt.get(str(scene.pk), {}).items():
        setattr(scene, name, text if name in names else "")
    scene.save()


def show_plot(sealed: SealedDraft, names: Collection[str]) -> None:
    """Its villain and other names are always in the row, as the computer chose them."""
    shown = {name: text if name in (*names, *NOUNS) else "" for name, text in sealed.plot.items()}
    Plot.objects.filter(story=sealed.story).update(**shown)


def _take_out(scenes: QuerySet[Scene], **of_encounters: bool) -> None:
    with untracked():
        angles = Encounter.objects.filter(scene__in=scenes)
        angles.update(title="", notes="", prompt="", scene=None, **of_encounters)
        scenes.delete()


def _packed(scene: Scene) -> dict[str, Any]:
    encounters = {str(row.pk): _fields(row, PREP) for row in scene.encounters.all()}
    return {"fields": _fields(scene, SCENE), "encounters": encounters}


def _unpacked(
    sealed: SealedDraft, fields: dict[str, Any], encounters: dict[str, Any], revealed: bool = False
) -> Scene:
    scene = sealed.story.scenes.create(drafted=True, **fields)
    with untracked():
        for pk, prep in encounters.items():
            Encounter.objects.filter(pk=pk).update(scene=scene, revealed=revealed, **prep)
    return scene


def _fields(row: Plot | Scene | Encounter, names: Iterable[str]) -> dict[str, Any]:
    return {name: getattr(row, name) for name in names}
