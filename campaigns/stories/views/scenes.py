"""What the forms of a scene post to."""

from campaigns.core import access
from campaigns.models.campaign import Membership
from campaigns.models.story import Scene, Story
from campaigns.stories.commands import scenes
from heartbreaker.web.posted import Posted


def add_scene(posted: Posted, viewer: Membership, story: Story) -> None:
    scenes.add_scene(
        actor=viewer, story=story, title=posted.text("title"), notes=posted.text("notes")
    )


def weave_scene(posted: Posted, viewer: Membership, story: Story) -> None:
    """Into the `scene` that is named, or else a new one."""
    encounters = posted.numbers("encounters")
    if (pk := posted.maybe_number("scene")) is None:
        scenes.add_scene(actor=viewer, story=story, encounters=encounters)
    else:
        scenes.weave(actor=viewer, scene=access.get(viewer, Scene, pk), encounters=encounters)


def edit_scene(posted: Posted, viewer: Membership, scene: Scene) -> None:
    scenes.edit_scene(
        actor=viewer,
        scene=scene,
        title=posted.edited("title"),
        notes=posted.edited("notes"),
        seen=posted.seen("title", "notes"),
        settle=posted.text("settle"),
    )


def move_scene(posted: Posted, viewer: Membership, scene: Scene) -> None:
    scenes.move_scene(actor=viewer, scene=scene, number=posted.number("number"))


def plan_stones(posted: Posted, viewer: Membership, scene: Scene) -> None:
    """Each `character` has its own `stones-ID`."""
    stones = {pk: posted.maybe_number(f"stones-{pk}") for pk in posted.numbers("character")}
    scenes.plan_stones(actor=viewer, scene=scene, stones=stones)


def reveal_scene(posted: Posted, viewer: Membership, scene: Scene) -> None:
    scenes.reveal_scene(actor=viewer, scene=scene, revealed=posted.flag("revealed"))


def remove_scene(posted: Posted, viewer: Membership, scene: Scene) -> None:
    scenes.remove_scene(actor=viewer, scene=scene)
