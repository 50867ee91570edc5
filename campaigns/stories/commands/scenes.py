"""Scenes: writing, weaving, ordering, budgeting and revealing them."""

from collections.abc import Mapping, Sequence

from campaigns.core.access import require_gm
from campaigns.core.act import command, record
from campaigns.models.campaign import Membership
from campaigns.models.story import Encounter, Scene, Story
from campaigns.stories.commands.encounters import record_prep, valid_stones
from campaigns.stories.queries.plans import chosen_encounters
from campaigns.stories.queries.scenes import scene_view
from heartbreaker.rules.editing import Editing, Seen
from heartbreaker.rules.errors import Invalid, TooLarge
from heartbreaker.rules.prep.staking import spread
from heartbreaker.rules.text import MAX_NAME, one_line, prose
from heartbreaker.rules.wording import listed

MAX_SCENES = 100


@command
def add_scene(
    *,
    actor: Membership,
    story: Story,
    title: str = "",
    notes: str = "",
    encounters: Sequence[int] = (),
) -> Scene:
    require_gm(actor, "add a scene")
    others = list(story.scenes.all())
    require_room(len(others) + 1)
    scene = story.scenes.create()
    put_in_order([*others, scene])
    _take_in(scene, encounters)
    _write(scene, title, notes)
    record_prep(actor, story, f"added the scene “{scene.title}”")
    return scene


@command
def edit_scene(
    *,
    actor: Membership,
    scene: Scene,
    title: str | None = None,
    notes: str | None = None,
    seen: Seen = None,
    settle: str = "",
) -> None:
    require_gm(actor, "edit a scene")
    with Editing(seen, settle) as edit:
        title = edit.line("title", title, scene.title, required=False)
        notes = edit.text("notes", notes, scene.notes)
    _write(scene, title, notes)
    record_prep(
        actor, scene.story, f"revised the scene “{scene.title}”", seen=scene.revealed, about=scene
    )


@command
def weave(*, actor: Membership, scene: Scene, encounters: Sequence[int]) -> None:
    """Moves encounters into the scene, from wherever they were."""
    require_gm(actor, "weave a scene")
    if not encounters:
        raise Invalid("required", "Choose at least one encounter.", field="encounters")
    _take_in(scene, encounters)
    _make_own(scene)
    record_prep(
        actor,
        scene.story,
        f"wove encounters into “{scene.title}”",
        seen=scene.revealed,
        about=scene,
    )


@command
def unweave(*, actor: Membership, encounter: Encounter) -> None:
    require_gm(actor, "weave a scene")
    seen = bool(encounter.scene and encounter.scene.revealed)
    encounter.scene = None
    encounter.save()
    record_prep(actor, encounter.story, "took an encounter out of its scene", seen=seen)


@command
def move_scene(*, actor: Membership, scene: Scene, number: int) -> None:
    require_gm(actor, "reorder scenes")
    others = list(scene.story.scenes.exclude(pk=scene.pk))
    if not 1 <= number <= len(others) + 1:
        detail = f"The scenes are numbered from 1 to {len(others) + 1}."
        raise Invalid("bad_number", detail, field="number")
    put_in_order([*others[: number - 1], scene, *others[number - 1 :]])
    record_prep(actor, scene.story, f"moved “{scene.title}” to scene {number}")


@command
def plan_stones(*, actor: Membership, scene: Scene, stones: Mapping[int, int | None]) -> None:
    """By character. They are shared among that character's encounters here; None clears them."""
    require_gm(actor, "plan stones")
    planned = {cell.character: cell.planned for cell in scene_view(actor, scene).stones}
    if stones.keys() - planned.keys():
        raise Invalid("not_in_story", "Stones are planned on the story’s cast.", field="stones")
    for character, wanted in stones.items():
        if wanted != planned[character]:
            _allot(scene, character, None if wanted is None else valid_stones(wanted))
            _make_own(scene)
    record_prep(actor, scene.story, f"planned the stones for “{scene.title}”")


@command
def reveal_scene(*, actor: Membership, scene: Scene, revealed: bool = True) -> None:
    """Shows its title, its notes and whose encounters it holds. Their own prep stays secret."""
    require_gm(actor, "reveal a scene")
    scene.revealed = revealed
    _make_own(scene)
    if revealed:
        text = f"{actor.name} revealed the scene “{scene.title}”."
        record("scene.revealed", text, about=scene, story=scene.story)
    else:
        record_prep(actor, scene.story, f"hid the scene “{scene.title}”", about=scene)
        record("scene.hidden", f"{actor.name} hid a scene again.", story=scene.story)


@command
def remove_scene(*, actor: Membership, scene: Scene) -> None:
    """Its encounters keep their prep, and wait for another scene."""
    require_gm(actor, "remove a scene")
    record_prep(actor, scene.story, f"removed the scene “{scene.title}”", about=scene)
    if scene.revealed:
        record("scene.hidden", f"{actor.name} removed a scene.", story=scene.story)
    scene.delete()


def require_room(scenes: int) -> None:
    if scenes > MAX_SCENES:
        raise TooLarge("too_many", f"A story holds at most {MAX_SCENES} scenes.")


def put_in_order(scenes: Sequence[Scene]) -> None:
    for position, scene in enumerate(scenes):
        scene.position = position
    Scene.objects.bulk_update(scenes, ["position"])


def _write(scene: Scene, title: str, notes: str) -> None:
    """One without a title is named for the traits that it holds."""
    traits = listed(scene.encounters.order_by("place").values_list("name", flat=True)[:3])
    scene.title = one_line(title, "title", required=False) or traits[:MAX_NAME] or "A new scene"
    scene.notes = prose(notes, "notes")
    _make_own(scene)


def _make_own(scene: Scene) -> None:
    scene.drafted = False
    scene.save()


def _take_in(scene: Scene, encounters: Sequence[int]) -> None:
    last = max(scene.encounters.values_list("place", flat=True), default=0)
    for place, row in enumerate(chosen_encounters(scene.story, encounters), last + 1):
        row.scene, row.place = scene, place
        row.save()


def _allot(scene: Scene, character: int, stones: int | None) -> None:
    scene.allotments.filter(character=character).delete()
    rows = list(scene.encounters.filter(character=character, lapsed=False))
    if stones is not None and not rows:
        scene.allotments.create(character_id=character, stones=stones)
    shares = {} if stones is None else spread(stones, {row.pk: row.boxes for row in rows})
    for row in rows:
        row.stones, row.drafted_stones = shares.get(row.pk), False
        row.save()
