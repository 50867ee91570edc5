"""Drafting a running order, and taking it back. Prep is no act of play, so it has its own undo."""

from collections.abc import Sequence
from itertools import zip_longest
from random import Random

from campaigns.core.act import command
from campaigns.models.campaign import Membership
from campaigns.models.prep import EarlierDraft
from campaigns.models.story import Encounter, Scene, Story
from campaigns.stories.commands.encounters import record_prep
from campaigns.stories.commands.scenes import put_in_order, require_room
from campaigns.stories.commands.wording import follow_plot, save_prep, write_out
from campaigns.stories.queries.drafts import Material, chooser_for, material
from campaigns.stories.queries.plots import plot_of
from campaigns.stories.queries.scenes import running_order
from campaigns.stories.queries.state import require_unfinished
from heartbreaker.rules.errors import Invalid, Refusal
from heartbreaker.rules.prep.drafting import Beat, beats
from heartbreaker.rules.prep.kinds import Danger
from heartbreaker.rules.prep.outlines import Outline, outline
from heartbreaker.rules.wording import counted

TEXT = ("title", "notes", "prompt")
FRAME = (*Scene.PUBLIC, *Scene.SECRET, "prompt", "beat", "position", "spot_number", "clue_number")


@command
def draft_story(
    *,
    actor: Membership,
    story: Story,
    scenes: int | None = None,
    seed: int | None = None,
    danger: Danger | None = None,
) -> None:
    """`scenes` counts the GM's own too. An earlier draft is replaced, but for what they changed.

    Without `danger`, each character faces the stones that they contributed.
    """
    at_hand = material(actor, story, running_order(actor, story))
    require_unfinished(story)
    brief = at_hand.brief(danger)
    if scenes is None:
        scenes = at_hand.with_kept(brief.length) if danger else at_hand.suggested
    order = _make_room(at_hand, scenes)
    plot, parts = plot_of(actor, story)
    plot.danger = danger or ""
    plot.save()
    _remember(story, at_hand)
    _clear(at_hand)
    shape = _shape(order, at_hand.stale)
    outlines = outline(brief, shape, parts, chooser_for(actor, story, Random(seed)))
    rows = {row.pk: row for row in at_hand.free}
    made = [_scene(story, each, rows) for each in outlines]
    waiting = iter(made)
    ordered = [kept or next(waiting) for kept in order]
    write_out(actor, story, parts, ordered, at_hand.free, [scene.pk for scene in made], {})
    save_prep(made, at_hand.free)
    put_in_order(ordered)
    record_prep(actor, story, f"drafted “{story.title}” in {counted(len(order), 'scene')}")


@command
def undo_draft(*, actor: Membership, story: Story) -> None:
    """Goes back to the draft before, and from that to none. What the GM changed stays."""
    at_hand = material(actor, story, running_order(actor, story))
    if not at_hand.stale:
        raise Refusal("nothing_to_undo", "No drafted scene is left to take back.")
    _clear(at_hand)
    earlier = EarlierDraft.objects.filter(encounter__story=story)
    restored: dict[int, Scene] = {}
    before = {was.encounter_id: was for was in earlier}
    for row in at_hand.free:
        if row.pk in before:
            _restore(row, before[row.pk], restored)
    waiting = (restored[position] for position in sorted(restored))
    put_in_order([kept or next(waiting) for kept in _around(at_hand, len(restored))])
    save_prep([], at_hand.free)
    follow_plot(actor, story, only=[scene.pk for scene in restored.values()])
    earlier.delete()
    record_prep(actor, story, f"took back the draft of “{story.title}”")


def _make_room(at_hand: Material, scenes: int) -> list[Scene | None]:
    if not at_hand.free:
        detail = "Nothing is left to draft: every encounter is played, or in a scene of your own."
        raise Refusal("nothing_to_draft", detail, rule="stories")
    if not at_hand.fewest <= scenes <= at_hand.most:
        detail = f"Choose from {at_hand.fewest} to {at_hand.most} scenes, counting your own."
        raise Invalid("bad_scenes", detail, field="scenes")
    require_room(scenes)
    return _around(at_hand, scenes - len(at_hand.kept))


def _around(at_hand: Material, drafted: int) -> list[Scene | None]:
    """Kept scenes hold their places. None is a drafted scene's place.

    Those that came after every drafted scene still do. With no draft yet, a climax does.
    """
    order: list[Scene | None] = [None] * drafted
    stale, closing = at_hand.stale, False
    # A removed scene leaves a gap in the positions, but none in the numbers.
    positions = sorted(scene.position for scene in (*at_hand.kept, *stale))
    for scene in at_hand.kept:
        closing |= scene.position > stale[-1].position if stale else scene.beat == Beat.CLIMAX
        order.insert(len(order) if closing else positions.index(scene.position), scene)
    return order


def _remember(story: Story, at_hand: Material) -> None:
    EarlierDraft.objects.filter(encounter__story=story).delete()
    frames = {scene.pk: _fields(scene, FRAME) for scene in at_hand.stale}
    EarlierDraft.objects.bulk_create(
        EarlierDraft(
            encounter=row,
            text=_fields(row, TEXT) if row.drafted_text else None,
            stones=row.stones if row.drafted_stones else None,
            scene=frames.get(row.scene_id or 0),
            place=row.place,
        )
        for row in at_hand.free
    )


def _clear(at_hand: Material) -> None:
    for row in at_hand.free:
        if row.drafted_text:
            row.title = row.notes = row.prompt = ""
        if row.drafted_stones:
            row.stones = None
        row.scene, row.drafted_text, row.drafted_stones = None, False, False
    save_prep([], at_hand.free)
    Scene.objects.filter(pk__in=[scene.pk for scene in at_hand.stale]).delete()


def _shape(order: list[Scene | None], stale: list[Scene]) -> list[Beat | None]:
    """A story has one opening, turn and climax, wherever the GM has moved them."""
    held = {kept.beat for kept in order if kept}
    length = len(order)
    if any(scene.beat == Beat.CLIMAX for scene in stale):  # The scenes after it are an epilogue.
        length -= order[::-1].index(None)
    return [
        None if kept else Beat.RISING if beat in held else beat
        for beat, kept in zip_longest(beats(length), order)
    ]


def _scene(story: Story, drafted: Outline, rows: dict[int, Encounter]) -> Scene:
    sketch = drafted.sketch
    scene = story.scenes.create(
        prompt=sketch.template.key,
        beat=drafted.beat,
        spot_number=sketch.spot_number,
        clue_number=sketch.clue_number,
        drafted=True,
    )
    for place, thread in enumerate(drafted.threads):
        row = rows[thread.id]
        row.scene, row.place = scene, place
        if thread.id in sketch.angles:
            row.prompt, row.drafted_text = sketch.angles[thread.id][1], True
        if thread.id in drafted.stones:
            row.stones, row.drafted_stones = drafted.stones[thread.id], True
    return scene


def _restore(row: Encounter, was: EarlierDraft, scenes: dict[int, Scene]) -> None:
    if was.text and not (row.title or row.notes or row.revealed):
        row.title, row.notes, row.prompt = (was.text[name] for name in TEXT)
        row.drafted_text = True
    if was.stones is not None and row.stones is None and not row.revealed:
        row.stones, row.drafted_stones = was.stones, True
    if was.scene:
        if (position := was.scene["position"]) not in scenes:
            frame = {name: was.scene[name] for name in FRAME if name in was.scene}
            scenes[position] = Scene.objects.create(story_id=row.story_id, drafted=True, **frame)
        row.scene, row.place = scenes[position], was.place


def _fields(row: Scene | Encounter, names: Sequence[str]) -> dict[str, object]:
    return {name: getattr(row, name) for name in names}
