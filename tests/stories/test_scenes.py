from decimal import Decimal

import pytest

from campaigns.journal.commands.entries import edit_entry, write_entry
from campaigns.stories.commands import scenes
from campaigns.stories.commands.casts import sit_out
from campaigns.stories.commands.encounters import prepare_encounter
from campaigns.stories.queries.forecasts import story_forecast
from campaigns.stories.queries.openings import opening_of
from campaigns.stories.queries.prose import prep_html
from campaigns.stories.queries.scenes import running_order
from campaigns.stories.queries.stone_budget import stone_budget
from tests.checks import queries_in, refused
from tests.clients import Api, Pages
from tests.factories import StoryFactory
from tests.table.play import with_options
from tests.transfer.files import exported, imported


def ids(story, *traits):
    return [story.encounters.get(name=trait).pk for trait in traits]


def titles(viewer, story):
    return [(scene.number, scene.title) for scene in running_order(viewer, story).scenes]


def faced(gm, story):
    story.refresh_from_db()
    return [each.stones for each in story_forecast(gm, story, Decimal(1)).characters]


@pytest.fixture
def scene(gm, story):
    woven = ids(story, "Dark Lore", "Rivers", "Control Necromantic Magic")
    return scenes.add_scene(actor=gm, story=story, encounters=woven)


def test_weaving_covers_encounters(campaign, gm, story, scene, bjorn):
    assert scene.title == "Dark Lore, Rivers and Control Necromantic Magic"
    assert len(running_order(gm, story).uncovered) == 11
    scenes.weave(actor=gm, scene=scene, encounters=ids(story, "Patient"))
    scenes.unweave(actor=gm, encounter=story.encounters.get(name="Rivers"))
    [shown] = running_order(gm, story).scenes
    assert [e.trait for e in shown.encounters] == [
        "Dark Lore",
        "Control Necromantic Magic",
        "Patient",
    ]
    foreign = StoryFactory(campaign=campaign, characters=[bjorn]).encounters.first()
    with refused("not_found"):
        scenes.weave(actor=gm, scene=scene, encounters=[foreign.pk])
    scenes.remove_scene(actor=gm, scene=scene)
    assert len(running_order(gm, story).uncovered) == 14


def test_the_table_counts_only_revealed_scenes(gm, owner, story):
    a, _, c = (scenes.add_scene(actor=gm, story=story, title=title) for title in "ABC")
    scenes.move_scene(actor=gm, scene=a, number=2)
    assert (titles(gm, story), titles(owner, story)) == ([(1, "B"), (2, "A"), (3, "C")], [])
    with refused("bad_number"):
        scenes.move_scene(actor=gm, scene=a, number=4)
    with refused("not_found"):
        scenes.reveal_scene(actor=owner, scene=c)
    scenes.reveal_scene(actor=gm, scene=c)
    assert titles(owner, story) == [(1, "C")]
    with refused("gm_only"):
        scenes.edit_scene(actor=owner, scene=c, title="Mine")


def test_revealing_a_scene_keeps_its_stones_and_its_encounters_prep(
    gm, owner, story, scene, storman
):
    prepare_encounter(actor=gm, encounter=scene.encounters.first(), notes="A trap", stones=2)
    assert {e.scene for e in running_order(owner, story).plan.encounters} == {None}
    scenes.reveal_scene(actor=gm, scene=scene)
    [shown] = running_order(owner, story).scenes
    assert ([(e.notes, e.stones) for e in shown.encounters], shown.stones) == (
        [(None, None)] * 3,
        [],
    )


def test_stones_are_planned_by_scene_and_character(gm, story, scene, storman, ysolde, bjorn):
    own = scenes.add_scene(actor=gm, story=story, title="Ambush")
    scenes.plan_stones(actor=gm, scene=scene, stones={storman.pk: 5, ysolde.pk: 0})
    scenes.plan_stones(actor=gm, scene=own, stones={ysolde.pk: 3})
    assert [row.stones for row in scene.encounters.order_by("place")] == [2, 0, 3]
    budget = stone_budget(gm, story)
    assert [[cell.planned for cell in each.stones] for each in budget.scenes] == [[5, 0], [None, 3]]
    assert (budget.planned, budget.warnings) == (
        8,
        ["Scene 1 plans 5 stones on Storman the Bold, past the cap of 4 for one conflict."],
    )
    scenes.plan_stones(actor=gm, scene=scene, stones={storman.pk: None})
    assert stone_budget(gm, story).planned == 3
    for code, stones in {"bad_stones": {ysolde.pk: -1}, "not_in_story": {bjorn.pk: 1}}.items():
        with refused(code):
            scenes.plan_stones(actor=gm, scene=own, stones=stones)


def test_a_plan_past_the_pool_or_a_share_is_warned(gm, story):
    prepare_encounter(actor=gm, encounter=story.encounters.get(name="Dark Lore"), stones=38)
    assert [warning[:44] for warning in stone_budget(gm, story).warnings] == [
        "The plan needs 38 stones, and the pool has 3",
        "Storman the Bold faces 38 stones and contrib",
        "“Dark Lore” plans 38 stones on Storman the B",
    ]


def test_a_conflict_starts_from_the_plan_and_is_counted_beside_it(
    gm, story, scene, play, storman, ysolde
):
    scenes.plan_stones(actor=gm, scene=scene, stones={ysolde.pk: 2})
    order = running_order(gm, story)
    opening = opening_of(order, order.scenes[0])
    assert opening.stones == {storman.pk: 4, ysolde.pk: 2}
    play.open({storman: [1], ysolde: [1, 1]}, encounters=opening.encounters)
    for character in (storman, ysolde):
        play.stand(character)
    play.resolve()
    [shown] = stone_budget(gm, story).scenes
    assert [(cell.planned, cell.spent) for cell in shown.stones] == [(None, 1), (2, 2)]
    assert shown.played


def test_the_forecast_follows_the_budget_and_the_play(gm, story, scene, play, storman, ysolde):
    assert faced(gm, story) == [15, 22]
    scenes.plan_stones(actor=gm, scene=scene, stones={storman.pk: 1})
    assert faced(gm, story) == [11, 22]
    play.face(storman, 1, 1, 6)
    sit_out(actor=gm, story=story, character=ysolde)
    assert faced(gm, story) == [8]
    assert story_forecast(gm, story, Decimal(1)).characters[0].life == 3


def test_a_drafts_forecast_follows_the_foe_target(campaign, gm, draft):
    with_options(campaign, foe_target=3)
    storman = story_forecast(gm, draft, Decimal("0.66")).characters[0]
    assert (round(storman.hurt, 4), round(storman.death, 4)) == (0.6444, 0.2353)


def test_a_removed_scene_comes_back_hidden_even_after_a_move(gm, owner, story, scene):
    other = scenes.add_scene(actor=gm, story=story, title="After")
    scenes.edit_scene(actor=gm, scene=scene, title="The ford", notes="Mist.", secrets="A troll.")
    scenes.reveal_scene(actor=gm, scene=scene)
    scenes.remove_scene(actor=gm, scene=scene)
    scenes.weave(actor=gm, scene=other, encounters=ids(story, "Rivers"))
    assert "The ford" not in str(exported(owner))

    gm = imported(exported(gm))
    story, api = gm.campaign.stories.get(), Api(gm)
    assert "Removed scenes (1)" in Pages(gm).read("story", story.pk)
    [removed] = api.get(f"stories/{story.pk}/removed-scenes/")["results"]
    Pages(gm).act("restore_scene", story.pk, event=removed["event"])
    back, after = running_order(gm, story).scenes
    assert (back.title, back.notes, back.secrets) == ("The ford", "Mist.", "A troll.")
    assert not back.revealed
    assert [each.trait for each in back.encounters] == ["Dark Lore", "Control Necromantic Magic"]
    assert [each.trait for each in after.encounters] == ["Rivers"]
    assert Pages(gm).act("restore_scene", story.pk, event=removed["event"]).status_code == 404


def test_prep_reads_the_journals_names_once_between_acts(gm, owner):
    entry = write_entry(actor=gm, name="Tom")
    first, second = (queries_in(lambda: prep_html(owner, "@Tom")) for _ in range(2))
    assert (first > 2, second) == (True, 1)
    assert "href" in prep_html(owner, "@Tom")
    edit_entry(actor=gm, entry=entry, secrecy="gm")
    assert "href" not in prep_html(owner, "@Tom")
