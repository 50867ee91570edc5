from campaigns.core.queries.events import latest_act
from campaigns.stories.commands import scenes
from campaigns.stories.commands.drafts import draft_story, undo_draft
from campaigns.stories.commands.encounters import prepare_encounter, reveal_encounter
from campaigns.stories.queries.scenes import running_order
from campaigns.stories.queries.stone_budget import stone_budget
from tests.checks import refused


def prep(gm, story):
    """All of it, ids of scenes aside."""
    order = running_order(gm, story)
    frames = [(s.title, s.notes, s.beat, [e.id for e in s.encounters]) for s in order.scenes]
    return frames, [(e.title, e.notes, e.stones) for e in order.plan.encounters]


def test_a_draft_covers_everything_within_the_pool_and_caps(gm, owner, draft):
    with refused("gm_only"):
        draft_story(actor=owner, story=draft)
    draft_story(actor=gm, story=draft, seed=1)
    order, budget = running_order(gm, draft), stone_budget(gm, draft)
    assert (len(order.scenes), order.uncovered, budget.warnings) == (6, [], [])
    assert all(e.title and e.notes and e.stones for e in order.plan.encounters)
    assert 30 <= budget.planned <= 37
    assert latest_act(gm) is None


def test_undo_goes_back_to_the_draft_before_and_then_to_none(gm, draft):
    blank = prep(gm, draft)
    draft_story(actor=gm, story=draft, scenes=4, seed=1)
    first = prep(gm, draft)
    draft_story(actor=gm, story=draft, scenes=7, seed=2)
    assert prep(gm, draft) != first
    for earlier in (first, blank):
        undo_draft(actor=gm, story=draft)
        assert prep(gm, draft) == earlier
    with refused("nothing_to_undo"):
        undo_draft(actor=gm, story=draft)


def test_what_the_gm_wrote_outlasts_drafts_and_their_undo(gm, draft):
    lore, rivers = (draft.encounters.get(name=name) for name in ("Dark Lore", "Rivers"))
    prepare_encounter(actor=gm, encounter=lore, notes="A trap")
    scenes.add_scene(actor=gm, story=draft, title="Mine", encounters=[rivers.pk])
    draft_story(actor=gm, story=draft, scenes=5, seed=1)
    prepare_encounter(actor=gm, encounter=lore, stones=4)
    scenes.edit_scene(actor=gm, scene=draft.scenes.last(), title="My climax")
    frames, _ = prep(gm, draft)
    draft_story(actor=gm, story=draft, scenes=8, seed=2)
    again, _ = prep(gm, draft)
    assert (len(again), again[0], again[-1]) == (8, frames[0], frames[-1])
    assert stone_budget(gm, draft).warnings == []
    undo_draft(actor=gm, story=draft)
    undo_draft(actor=gm, story=draft)
    assert prep(gm, draft)[0] == [frames[0], frames[-1]]
    lore.refresh_from_db()
    assert (lore.title, lore.notes, lore.stones) == ("", "A trap", 4)


def test_nothing_is_drafted_into_what_the_table_can_see(gm, draft):
    lore = draft.encounters.get(name="Dark Lore")
    reveal_encounter(actor=gm, encounter=lore)
    draft_story(actor=gm, story=draft, seed=1)
    lore.refresh_from_db()
    assert (lore.notes, lore.stones) == ("", None)


def test_a_draft_in_mid_story_keeps_what_was_begun_and_uses_what_is_left(gm, story, play, storman):
    draft_story(actor=gm, story=story, scenes=6, seed=1)
    begun = story.scenes.first()
    for _ in range(3):
        play.open({storman: [1, 1, 1, 1]}, scene=begun.pk)
        play.void()
    draft_story(actor=gm, story=story, seed=2)
    first, *rest = running_order(gm, story).scenes
    assert (first.id, len(rest)) == (begun.pk, 5)
    assert sum(scene.stones[0].planned or 0 for scene in rest) <= 3


def test_the_number_of_scenes_must_be_possible(gm, draft):
    scene = scenes.add_scene(actor=gm, story=draft, title="Mine")
    for count in (1, 16):
        with refused("bad_scenes"):
            draft_story(actor=gm, story=draft, scenes=count)
    scenes.weave(actor=gm, scene=scene, encounters=[row.pk for row in draft.encounters.all()])
    with refused("nothing_to_draft"):
        draft_story(actor=gm, story=draft)


def test_a_kept_scene_keeps_its_number_after_one_before_it_is_removed(gm, draft):
    draft_story(actor=gm, story=draft, scenes=5, seed=1)
    scenes.remove_scene(actor=gm, scene=draft.scenes.first())
    scenes.edit_scene(actor=gm, scene=draft.scenes.first(), title="Mine")
    draft_story(actor=gm, story=draft, scenes=5, seed=2)
    assert draft.scenes.first().title == "Mine"
