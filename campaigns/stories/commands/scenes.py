"""Scenes: writing, weaving, ordering, budgeting and revealing them."""

from collections.abc import Mapping, Sequence

from django.db.models import QuerySet

from campaigns.core.access import require_gm_of
from campaigns.core.act import command, record
from campaigns.core.commands.handing_back import put_by, rewrite
from campaigns.models.campaign import Membership
from campaigns.models.conflict import Conflict
from campaigns.models.story import Encounter, Scene, Story
from campaigns.models.tracking import untracked
from campaigns.stories.commands.encounters import named, record_prep, valid_stones
from campaigns.stories.commands.rolling import fit_angles
from campaigns.stories.commands.wording import follow_plot, keep_told
from campaigns.stories.queries.plans import chosen_encounters
from campaigns.stories.queries.plots import plot_of
from campaigns.stories.queries.removals import keepsake
from campaigns.stories.queries.scenes import running_order
from heartbreaker.rules.editing import Editing, Seen
from heartbreaker.rules.errors import Invalid, TooLarge
from heartbreaker.rules.prep.slots import quotation
from heartbreaker.rules.prep.staking import spread
from heartbreaker.rules.text import MAX_NAME
from heartbreaker.rules.wording import listed

MAX_SCENES = 100
LINES = ("title", "spot", "foe")


@command
def add_scene(
    *,
    actor: Membership,
    story: Story,
    title: str = "",
    notes: str = "",
    encounters: Sequence[int] = (),
    spot: str = "",
    foe: str = "",
    stakes: str = "",
    secrets: str = "",
    clue: str = "",
    loss: str = "",
    won: str = "",
    lost: str = "",
) -> Scene:
    require_gm_of(actor, story, "add a scene")
    others = list(story.scenes.all())
    require_room(len(others) + 1)
    scene = story.scenes.create()
    put_in_order([*others, scene])
    _take_in(actor, scene, encounters)
    told = {
        "stakes": stakes,
        "secrets": secrets,
        "clue": clue,
        "loss": loss,
        "won": won,
        "lost": lost,
    }
    _write(actor, scene, {"title": title, "notes": notes, "spot": spot, "foe": foe, **told})
    record_prep(actor, story, f"added the scene “{scene.title}”")
    return scene


@command
def edit_scene(
    *,
    actor: Membership,
    scene: Scene,
    title: str | None = None,
    notes: str | None = None,
    spot: str | None = None,
    foe: str | None = None,
    stakes: str | None = None,
    secrets: str | None = None,
    clue: str | None = None,
    loss: str | None = None,
    won: str | None = None,
    lost: str | None = None,
    seen: Seen = None,
    settle: str = "",
) -> None:
    """What is None stays as it is. A new foe or spot is taken up by the text that was drafted."""
    require_gm_of(actor, scene.story, "edit a scene")
    told = {
        "stakes": stakes,
        "secrets": secrets,
        "clue": clue,
        "loss": loss,
        "won": won,
        "lost": lost,
    }
    sent = {"title": title, "notes": notes, "spot": spot, "foe": foe, **told}
    drafted = scene.drafted  # Any save makes a drafted scene the GM's own, which is a change.
    changed = _write(actor, scene, sent, Editing(seen, settle))
    if not changed and not drafted:
        return
    if changed & {"spot", "foe"}:
        follow_plot(actor, scene.story, only=[scene.pk])
        scene.refresh_from_db()
    record_prep(
        actor, scene.story, f"revised the scene “{scene.title}”", seen=scene.revealed, about=scene
    )


@command
def weave(*, actor: Membership, scene: Scene, encounters: Sequence[int]) -> None:
    """Moves encounters into the scene, from wherever they were."""
    require_gm_of(actor, scene.story, "weave a scene")
    if not encounters:
        raise Invalid("required", "Choose at least one encounter.", field="encounters")
    arrivals = [
        row for row in chosen_encounters(scene.story, encounters) if row.scene_id != scene.pk
    ]
    _take_in(actor, scene, encounters)
    _make_own(scene)
    for row in arrivals:
        row.refresh_from_db()
    fit_angles(actor, scene, arrivals)
    record_prep(
        actor,
        scene.story,
        f"wove encounters into “{scene.title}”",
        seen=scene.revealed,
        about=scene,
    )


@command
def unweave(*, actor: Membership, encounter: Encounter) -> None:
    require_gm_of(actor, encounter.story, "weave a scene")
    seen = bool(encounter.scene and encounter.scene.revealed)
    encounter.scene = None
    encounter.save()
    record_prep(actor, encounter.story, "took an encounter out of its scene", seen=seen)


@command
def move_scene(*, actor: Membership, scene: Scene, number: int) -> None:
    require_gm_of(actor, scene.story, "reorder scenes")
    others = list(scene.story.scenes.exclude(pk=scene.pk))
    if not 1 <= number <= len(others) + 1:
        detail = f"The scenes are numbered from 1 to {len(others) + 1}."
        raise Invalid("bad_number", detail, field="number")
    was = sum(each.position < scene.position for each in others)
    passed = others[min(was, number - 1) : max(was, number - 1)]
    put_in_order([*others[: number - 1], scene, *others[number - 1 :]])
    _make_own(scene)
    record_prep(actor, scene.story, f"moved “{scene.title}” to scene {number}")
    if scene.revealed and any(each.revealed for each in passed):
        record_prep(actor, scene.story, "changed the order of the scenes", seen=True)


@command
def plan_stones(
    *,
    actor: Membership,
    scene: Scene,
    stones: Mapping[int, int | None],
    seen: Seen = None,
    settle: str = "",
) -> None:
    """By character. They are shared among that character's encounters here; None clears them."""
    require_gm_of(actor, scene.story, "plan stones")
    order = running_order(actor, scene.story)
    cells = {cell.character: cell for cell in order.scenes[order.ids.index(scene.pk)].stones}
    planned = {character: cell.planned for character, cell in cells.items()}
    if stones.keys() - planned.keys():
        raise Invalid("not_in_story", "Stones are planned on the story’s cast.", field="stones")
    with Editing(seen, settle) as edit:
        stones = edit.grid("stones", stones, planned, lambda pk: f"The stones on {cells[pk].name}")
    for character, wanted in stones.items():
        if wanted != planned[character]:
            valid = None if wanted is None else valid_stones(wanted)
            _allot(actor, scene, character, valid, fought=(scene.pk, character) in order.faced)
            _make_own(scene)
    record_prep(actor, scene.story, f"planned the stones for “{scene.title}”")


@command
def reveal_scene(*, actor: Membership, scene: Scene, revealed: bool = True) -> None:
    """Shows what is `Scene.PUBLIC`, and whose encounters it holds. Their own prep stays secret."""
    require_gm_of(actor, scene.story, "reveal a scene")
    if not revealed:
        keep_told(scene)
    scene.revealed = revealed
    _make_own(scene)
    if revealed:
        text = f"{actor.name} revealed the scene “{scene.title}”."
        record("scene.revealed", text, data={"title": scene.title}, about=scene, story=scene.story)
    else:
        unname_called_off(scene)
        record_prep(actor, scene.story, f"hid the scene “{scene.title}”", about=scene)
        record("scene.hidden", f"{actor.name} hid a scene again.", story=scene.story)


@command
def remove_scene(*, actor: Membership, scene: Scene) -> None:
    """Its encounters keep their prep, and wait for another scene."""
    require_gm_of(actor, scene.story, "remove a scene")
    line = record_prep(actor, scene.story, f"removed the scene “{scene.title}”", about=scene)
    keep_told(scene)
    line.data["removed"] = keepsake(scene)
    put_by(scene, line)
    if scene.revealed:
        record("scene.hidden", f"{actor.name} removed a scene.", story=scene.story)
    unname_called_off(scene)
    scene.delete()


def unname_called_off(scene: Scene) -> None:
    """Its conflicts that were called off give back its words. One that was fought keeps them."""
    unname(scene.conflicts.filter(status=Conflict.Status.VOID, events__about="scene"))


def unname(conflicts: QuerySet[Conflict]) -> None:
    with untracked():
        conflicts.update(title="", foe="", stakes="")


def require_room(scenes: int) -> None:
    if scenes > MAX_SCENES:
        raise TooLarge("too_many", f"A story holds at most {MAX_SCENES} scenes.")


def put_in_order(scenes: Sequence[Scene]) -> None:
    for position, scene in enumerate(scenes):
        scene.position = position
    Scene.objects.bulk_update(scenes, ["position"])


def _write(
    actor: Membership, scene: Scene, sent: Mapping[str, str | None], editing: Editing | None = None
) -> set[str]:
    """Gives the fields that changed. A scene without a title is named for the traits it holds."""
    with editing or Editing() as edit:
        words = {
            name: (edit.line if name in LINES else edit.text)(
                name, text, getattr(scene, name), required=False
            )
            for name, text in sent.items()
        }
    rewrite(actor, scene, [getattr(scene, name) for name in words], words.values())
    traits = listed(scene.encounters.order_by("place").values_list("name", flat=True)[:3])
    words["title"] = words["title"] or traits[:MAX_NAME] or "A new scene"
    changed = {name for name, text in words.items() if text != getattr(scene, name)}
    for name in changed:
        setattr(scene, name, words[name])
    scene.typed = " ".join(sorted(changed.union(scene.typed.split())))
    _make_own(scene)
    if "clue" in changed:
        _pin_plot(actor, scene)
    return changed


def _pin_plot(actor: Membership, scene: Scene) -> None:
    """The chronicle keeps back a clue that quotes the plot, which must then be stored."""
    plot = plot_of(actor, scene.story)[0]
    if not plot.pk and any(quotation(part).search(scene.clue) for part in (plot.aim, plot.secret)):
        plot.save()


def _make_own(scene: Scene) -> None:
    scene.drafted = False
    scene.save()


def _take_in(actor: Membership, scene: Scene, encounters: Sequence[int]) -> None:
    shown = scene.story.encounters.filter(scene__revealed=True).values_list("pk", flat=True)
    if not scene.revealed and set(encounters).intersection(shown):
        record_prep(actor, scene.story, "took an encounter out of its scene", seen=True)
    last = max(scene.encounters.values_list("place", flat=True), default=0)
    for place, row in enumerate(chosen_encounters(scene.story, encounters), last + 1):
        row.scene, row.place = scene, place
        row.save()


def _allot(
    actor: Membership, scene: Scene, character: int, stones: int | None, *, fought: bool
) -> None:
    scene.allotments.filter(character=character).delete()
    rows = list(scene.encounters.filter(character=character, lapsed=False))
    # One that was played elsewhere takes none, since it is not played again with the scene.
    boxes = {row.pk: row.boxes for row in rows if fought or not row.played}
    if stones is not None and not boxes:
        scene.allotments.create(character_id=character, stones=stones)
    shares = {} if stones is None else spread(stones, boxes)
    for row in rows:
        if row.revealed and row.stones != shares.get(row.pk):
            record_prep(actor, scene.story, f"prepared {named(row)}", seen=True)
        row.stones, row.drafted_stones = shares.get(row.pk), False
        row.save()
