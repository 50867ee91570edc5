"""A scene's prep, and what its forms post to."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from campaigns.core import access
from campaigns.journal.views.acts import require_no_more_readers
from campaigns.models.campaign import Membership
from campaigns.models.journal import Secrecy
from campaigns.models.story import Scene, Story
from campaigns.stories.commands import removals, rolling, scenes
from campaigns.stories.forms import SceneForm
from campaigns.stories.queries.plans import chosen_encounters
from campaigns.stories.queries.scenes import ids_in_order, shown_by_revealing
from campaigns.stories.views.changes import posted_changes
from heartbreaker.rules.errors import Invalid
from heartbreaker.web.posted import Posted


def new_scene(request: HttpRequest, viewer: Membership, story: Story) -> HttpResponse:
    access.require_gm(viewer, "add a scene")
    return render(request, "stories/scene_form.html", {"story": story, "form": SceneForm()})


def scene_prep(request: HttpRequest, viewer: Membership, scene: Scene) -> HttpResponse:
    access.require_gm(viewer, "edit a scene")
    return render(request, "stories/scene_form.html", {"scene": scene, "form": SceneForm()})


def add_scene(posted: Posted, viewer: Membership, story: Story) -> str | None:
    access.require_gm(viewer, "add a scene")
    typed = posted.valid(SceneForm)
    if posted.flag("open") and not any(words.strip() for words in typed.values()):
        raise Invalid("required", "Give the scene a title, or some words.", field="title")
    scene = scenes.add_scene(actor=viewer, story=story, **typed)
    return f"{reverse('story', args=[story.pk])}?scene={scene.pk}" if posted.flag("open") else None


def weave_scene(posted: Posted, viewer: Membership, story: Story) -> None:
    """Into the `scene` that is named, or else a new one."""
    access.require_gm(viewer, "weave a scene")
    if not (encounters := posted.numbers("encounters")):
        raise Invalid("required", "Tick at least one encounter to weave.", field="encounters")
    for row in chosen_encounters(story, encounters):
        posted.require_shown(row.scene_id)
    if (pk := posted.maybe_number("scene")) is None:
        scenes.add_scene(actor=viewer, story=story, encounters=encounters)
    else:
        scenes.weave(actor=viewer, scene=access.get(viewer, Scene, pk), encounters=encounters)


def edit_scene(posted: Posted, viewer: Membership, scene: Scene) -> None:
    access.require_gm(viewer, "edit a scene")
    typed, settle = posted_changes(posted, SceneForm), posted.text("settle")
    if scene.revealed and typed.keys() & Scene.PUBLIC:
        require_no_more_readers(posted, Secrecy.PUBLIC)
    scenes.edit_scene(actor=viewer, scene=scene, seen=posted.seen(), settle=settle, **typed)


def roll_scene(posted: Posted, viewer: Membership, scene: Scene) -> None:
    rolling.roll_scene(actor=viewer, scene=scene)


def move_scene(posted: Posted, viewer: Membership, scene: Scene) -> None:
    posted.require_shown(ids_in_order(viewer, scene.story))
    scenes.move_scene(actor=viewer, scene=scene, number=posted.number("number"))


def plan_stones(posted: Posted, viewer: Membership, scene: Scene) -> None:
    """Each `character` has its own `stones-ID`."""
    stones = {pk: posted.maybe_number(f"stones-{pk}") for pk in posted.numbers("character")}
    scenes.plan_stones(
        actor=viewer, scene=scene, stones=stones, seen=posted.seen(), settle=posted.text("settle")
    )


def reveal_scene(posted: Posted, viewer: Membership, scene: Scene) -> None:
    if revealed := posted.flag("revealed"):
        posted.require_shown(*shown_by_revealing(viewer, scene))
    scenes.reveal_scene(actor=viewer, scene=scene, revealed=revealed)


def remove_scene(posted: Posted, viewer: Membership, scene: Scene) -> None:
    scenes.remove_scene(actor=viewer, scene=scene)


def restore_scene(posted: Posted, viewer: Membership, story: Story) -> str:
    access.require_gm(viewer, "bring back a scene")
    scene = removals.restore_scene(actor=viewer, story=story, event=posted.number("event"))
    return f"{reverse('story', args=[story.pk])}?scene={scene.pk}"
