"""Drafting a running order, and taking it back. Prep is no act of play, so it has its own undo."""

from collections.abc import Sequence
from random import Random

from campaigns.core.act import command
from campaigns.models.campaign import Membership
from campaigns.models.prep import EarlierDraft
from campaigns.models.story import Encounter, Scene, Story
from campaigns.models.tracking import untracked
from campaigns.stories.commands.encounters import record_prep
from campaigns.stories.commands.scenes import put_in_order, require_room
from campaigns.stories.queries.drafts import Material, material
from campaigns.stories.queries.ideas import backdrop_of, dealer_for
from campaigns.stories.queries.scenes import running_order
from campaigns.stories.queries.state import require_unfinished
from heartbreaker.rules.errors import Invalid, Refusal
from heartbreaker.rules.prep.drafting import Beat, Proposal, beats, draft
from heartbreaker.rules.wording import counted

TEXT = ("title", "notes", "prompt")
FRAME = (*TEXT, "beat", "position")
PREP = (*TEXT, "stones", "scene", "place", "drafted_text", "drafted_stones")


@command
def draft_story(
    *, actor: Membership, story: Story, scenes: int | None = None, seed: int | None = None
) -> None:
    """`scenes` counts the GM's own too. An earlier draft is replaced, but for what they changed."""
    at_hand = material(actor, story, running_order(actor, story))
    require_unfinished(story)
    order = _make_room(at_hand, at_hand.suggested if scenes is None else scenes)
    _remember(story, at_hand)
    _clear(at_hand)
    chance = Random(seed)
    proposals = draft(
        at_hand.threads,
        [beat for beat, kept in zip(beats(len(order)), order, strict=True) if not kept],
        at_hand.roles,
        pool=at_hand.pool,
        backdrop=backdrop_of(story),
        dealer=dealer_for(actor, story, seed=str(chance.random())),
        chance=chance,
    )
    rows = {row.pk: row for row in at_hand.free}
    made = iter([_scene(story, proposal, rows) for proposal in proposals])
    put_in_order([kept or next(made) for kept in order])
    _save(at_hand.free)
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
    order = list(at_hand.kept)
    for position in sorted(restored):
        order.insert(position, restored[position])
    put_in_order(order)
    _save(at_hand.free)
    earlier.delete()
    record_prep(actor, story, f"took back the draft of “{story.title}”")


def _make_room(at_hand: Material, scenes: int) -> list[Scene | None]:
    """Kept scenes hold their places, and a climax stays last. None is a scene to draft."""
    if not at_hand.free:
        detail = "Nothing is left to draft: every encounter is played, or in a scene of your own."
        raise Refusal("nothing_to_draft", detail, rule="stories")
    if not at_hand.fewest <= scenes <= at_hand.most:
        detail = f"Choose from {at_hand.fewest} to {at_hand.most} scenes, counting your own."
        raise Invalid("bad_scenes", detail, field="scenes")
    require_room(scenes)
    order: list[Scene | None] = [None] * (scenes - len(at_hand.kept))
    for scene in at_hand.kept:
        last = scene is at_hand.kept[-1] and scene.beat == Beat.CLIMAX
        order.insert(scenes if last else scene.position, scene)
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
    _save(at_hand.free)
    Scene.objects.filter(pk__in=[scene.pk for scene in at_hand.stale]).delete()


def _scene(story: Story, proposal: Proposal, rows: dict[int, Encounter]) -> Scene:
    frame = proposal.frame
    scene = story.scenes.create(
        title=frame.title, notes=frame.text, prompt=frame.key, beat=proposal.beat, drafted=True
    )
    for place, part in enumerate(proposal.parts):
        row = rows[part.thread.id]
        row.scene, row.place = scene, place
        if part.idea:
            row.title, row.notes, row.prompt = part.idea.title, part.idea.text, part.idea.key
            row.drafted_text = True
        if part.stones is not None:
            row.stones, row.drafted_stones = part.stones, True
    return scene


def _restore(row: Encounter, was: EarlierDraft, scenes: dict[int, Scene]) -> None:
    if was.text and not (row.title or row.notes or row.revealed):
        row.title, row.notes, row.prompt = (was.text[name] for name in TEXT)
        row.drafted_text = True
    if was.stones is not None and row.stones is None and not row.revealed:
        row.stones, row.drafted_stones = was.stones, True
    if was.scene:
        if (position := was.scene["position"]) not in scenes:
            frame = {name: was.scene[name] for name in FRAME}
            scenes[position] = Scene.objects.create(story_id=row.story_id, drafted=True, **frame)
        row.scene, row.place = scenes[position], was.place


def _fields(row: Scene | Encounter, names: Sequence[str]) -> dict[str, object]:
    return {name: getattr(row, name) for name in names}


def _save(rows: list[Encounter]) -> None:
    with untracked():
        Encounter.objects.bulk_update(rows, PREP, batch_size=100)
