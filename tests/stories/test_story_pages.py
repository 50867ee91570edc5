from dataclasses import replace

import pytest
from django.urls import reverse
from django.utils.html import escape, strip_tags

from campaigns.stories.commands.drafts import draft_story
from campaigns.stories.commands.endings import end_story
from campaigns.stories.commands.scenes import add_scene, reveal_scene
from campaigns.stories.commands.stories import start_story
from heartbreaker.rules.sheet import Category, Trait
from tests.checks import queries_in
from tests.clients import Pages
from tests.factories import AWKWARD_NAMES, STORMAN, CharacterFactory, StoryFactory

GM_PAGES = ["story", "story_scenes", "story_stones", "story_forecast", "print_story"]


def words(page):
    return " ".join(strip_tags(page).split())


def test_the_planner_shows_where_its_numbers_come_from(gm, spectator, draft):
    assert "6 encounters, 15 stones (4×2 + 3 + 4), cap 4" in words(
        Pages(spectator).read("story", draft.pk)
    )
    page = words(Pages(gm).read("story", draft.pk))
    assert "The GM’s pool: 37 = 9×2 + 2×3 + 2×4 + 5" in page
    assert "Arrives at a first story with 2 Reward points" in page
    assert "Adult History has 4 boxes; the budget is 2." in page


def test_a_story_through_its_forms(campaign, gm, owner, storman, ysolde):
    pages = Pages(gm)
    assert "No stories yet" in pages.read("stories", campaign.pk)
    Pages(owner).act("frame_story", campaign.pk, title="T", characters=[storman.pk])
    story = campaign.stories.get()
    pages.act("reframe_story", story.pk, title="U", recast="1", characters=[ysolde.pk])
    pages.act("start_story", story.pk)
    for action in ("join_story", "sit_out", "return_to_story"):
        assert pages.act(action, story.pk, character=storman.pk).status_code == 204
    pages.act("mark_encounter", story.encounters.first().pk, played="1")
    assert "13 required encounters are unplayed" in pages.read("story_ending", story.pk)
    paying = {"offered": [storman.pk, ysolde.pk], "pay": [storman.pk]}
    assert pages.act("end_story", story.pk, **paying).status_code == 409
    pages.act("end_story", story.pk, confirm_unplayed="on", **paying)
    page = words(pages.read("story", story.pk))
    assert "Storman the Bold earned 4 Rewards." in page
    assert "Ysolde Marrow earned nothing." in page


def test_prep_through_its_forms(campaign, gm, draft, storman):
    pages, lore = Pages(gm), draft.encounters.get(name="Dark Lore")
    pages.act("add_prompt", campaign.pk, suits="knowledge:any", title="Ours", text="x")
    prompt = campaign.prompts.get()
    pages.act("edit_prompt", prompt.pk, title="Ours", text="{who} reads.")
    assert "{who} reads." in pages.read("campaign_prompts", campaign.pk)
    pages.act("take_prompt", lore.pk, key=prompt.key)
    pages.act("weave_scene", draft.pk, encounters=[lore.pk], scene="")
    scene = draft.scenes.get()
    pages.act("plan_stones", scene.pk, character=[storman.pk], **{f"stones-{storman.pk}": "3"})
    assert "Storman the Bold reads." in pages.read("print_story", draft.pk)
    assert "3 planned, of 15 contributed" in pages.read("story_stones", draft.pk)
    pages.act("prepare_encounter", lore.pk, title="", notes="", stones="")
    pages.act("unweave_encounter", lore.pk)
    pages.act("remove_scene", scene.pk)
    pages.act("remove_prompt", prompt.pk)
    lore.refresh_from_db()
    assert (lore.notes, lore.stones, lore.prompt, draft.scenes.count()) == ("", None, "", 0)
    assert not campaign.prompts.exists()


def test_secret_prep_changes_nothing_that_a_player_sees(gm, owner, story):
    pages = Pages(owner)
    before = [words(pages.read(route, story.pk)) for route in ("story", "story_scenes")]
    draft_story(actor=gm, story=story, seed=1)
    assert [words(pages.read(route, story.pk)) for route in ("story", "story_scenes")] == before


def test_viewing_as_a_player_shows_only_what_is_revealed(campaign, gm, story):
    draft_story(actor=gm, story=story, seed=1)
    shown, hidden = story.scenes.all()[:2]
    reveal_scene(actor=gm, scene=shown)
    pages = Pages(gm)
    pages.act("view_as", campaign.pk, on="1")
    page = pages.read("story_scenes", story.pk)
    assert escape(shown.notes) in page
    assert hidden.title not in page
    assert escape(shown.encounters.first().notes) not in page
    assert pages.get(f"/stories/{story.pk}/forecast/").url == f"/stories/{story.pk}/"


def test_the_forecast_takes_its_share_from_the_address(gm, draft):
    pages = Pages(gm)
    assert "29.83%" in pages.read("story_forecast", draft.pk)
    assert "2.98%" in pages.read("story_forecast", draft.pk, percent=100)
    assert pages.get(f"/stories/{draft.pk}/forecast/?percent=101").status_code == 400


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_awkward_names_stay_text(name, campaign, gm, owner):
    sheet = replace(STORMAN, name=name, traits=(Trait(Category.CONNECTIONS, name, 2), STORMAN.life))
    cast = [CharacterFactory(owner=owner, sheet=sheet)]
    story = StoryFactory(campaign=campaign, title=name, setting=name, premise=name, characters=cast)
    draft_story(actor=gm, story=story, seed=1)
    start_story(actor=gm, story=story)
    pages = Pages(gm)
    shown = [pages.read(route, story.pk) for route in (*GM_PAGES, "edit_story", "story_ending")]
    end_story(actor=gm, story=story, confirm_unplayed=True)
    for page in (*shown, pages.read("story", story.pk), pages.read("stories", campaign.pk)):
        assert escape(name) in page
        assert "’ <b>" not in page


def test_twice_the_cast_takes_no_more_queries(campaign, gm, owner):
    pages = Pages(gm)

    def queries(characters):
        cast = CharacterFactory.create_batch(characters, owner=owner)
        story = StoryFactory(campaign=campaign, characters=cast)
        draft_story(actor=gm, story=story, scenes=characters * 2, seed=1)
        routes = [("stories", campaign.pk), *((route, story.pk) for route in GM_PAGES)]
        return [queries_in(lambda route=route: pages.read(*route)) for route in routes]

    queries(1)  # From the second story on, the campaign has earlier ones to remember.
    assert queries(2) == queries(4)


@pytest.fixture(params=["reframe_story", "edit_scene", "prepare_encounter"])
def opened(request, gm, draft):
    """A form as two people found it: its row, its long field, and a way to save changes."""
    draft_story(actor=gm, story=draft, scenes=2, seed=1)
    row, long, page = {
        "reframe_story": (draft, "premise", "edit_story"),
        "edit_scene": (draft.scenes.first(), "notes", "scene_prep"),
        "prepare_encounter": (draft.encounters.first(), "notes", "encounter_prep"),
    }[request.param]
    assert f'name="was_{long}"' in Pages(gm).read(page, row.pk)
    found = {name: getattr(row, name) for name in ("title", long)}
    form = found | {f"was_{name}": value for name, value in found.items()}
    return row, long, lambda **typed: Pages(gm).act(request.param, row.pk, **form | typed)


def test_two_people_who_change_different_fields_both_keep_theirs(opened):
    row, long, save = opened
    save(title="Mine")
    save(**{long: "Theirs"})
    row.refresh_from_db()
    assert (row.title, getattr(row, long)) == ("Mine", "Theirs")


def test_a_clash_is_shown_before_it_overwrites(opened):
    row, long, save = opened
    save(**{long: "Uno\r\nDos"})
    clash = save(**{long: "Three"})
    assert (clash.status_code, "“Uno Dos”" in clash.text) == (409, True)
    save(**{long: "Three", f"was_{long}": "Uno\r\nDos"})
    row.refresh_from_db()
    assert getattr(row, long) == "Three"


def test_saving_prep_keeps_stones_that_another_has_planned(gm, draft):
    encounter = draft.encounters.first()
    Pages(gm).act("prepare_encounter", encounter.pk, was_stones="", stones="3")
    Pages(gm).act("prepare_encounter", encounter.pk, was_stones="", stones="", title="T")
    encounter.refresh_from_db()
    assert (encounter.title, encounter.stones) == ("T", 3)


def test_a_told_story_leads_the_gm_to_the_reckoning(gm, owner, story, play, storman):
    play.face(storman, 1)
    end_story(actor=gm, story=story, confirm_unplayed=True)
    offered = ["End the session" in Pages(who).read("story", story.pk) for who in (gm, owner)]
    assert offered == [True, False]


def test_fifty_characters_make_no_vast_page(campaign, gm, owner):
    story = StoryFactory(
        campaign=campaign, characters=CharacterFactory.create_batch(50, owner=owner)
    )
    draft_story(actor=gm, story=story, seed=1)
    sizes = [len(Pages(gm).read(route, story.pk)) for route in ("story", "story_scenes")]
    assert max(sizes) < 500_000


@pytest.mark.parametrize("told", ["won", "lost"])
def test_a_scene_prints_how_it_is_told_though_it_has_no_clue_or_loss(gm, draft, told):
    add_scene(actor=gm, story=draft, **{told: "The bell is still."})
    assert "The bell is still." in Pages(gm).read("print_story", draft.pk)


def test_a_first_scene_that_was_begun_is_in_reach_once_the_story_is_over(gm, owner, story):
    end_story(actor=gm, story=story, confirm_unplayed=True)
    form = reverse("new_scene", args=[story.pk])
    assert [form in Pages(who).read("story", story.pk) for who in (gm, owner)] == [True, False]
