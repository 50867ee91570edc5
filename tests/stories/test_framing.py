import pytest

from campaigns.core.commands.undo import undo
from campaigns.core.queries.events import events
from campaigns.stories.commands import plans
from campaigns.stories.commands.encounters import prepare_encounter
from campaigns.stories.commands.plans import follow_sheets
from campaigns.stories.commands.stories import frame_story, reframe_story, start_story
from campaigns.stories.queries.plans import plan_of
from characters.commands.retirement import retire_character
from heartbreaker.rules import planner
from tests.checks import refused, state_of_play
from tests.clients import Api
from tests.factories import CharacterFactory, StoryFactory
from tests.ops.table import sheet, traits
from tests.table.play import with_options


def resize(character, trait, boxes):
    character.traits.filter(name=trait).update(boxes=boxes)
    follow_sheets(character.campaign)


def size(viewer, story):
    story.refresh_from_db()
    plan = plan_of(viewer, story)
    return len(plan.encounters), plan.pool.total


@pytest.mark.parametrize(("treasure", "expected"), [(False, (19, 52)), (True, (20, 54))])
def test_the_sample_party(treasure, expected, campaign, owner, storman, ysolde, bjorn):
    with_options(campaign, treasure_in_plan=treasure)
    cast = [storman.pk, ysolde.pk, bjorn.pk, storman.pk]
    story = frame_story(actor=owner, title="T", characters=cast)
    assert size(owner, story) == expected
    assert [member.cap for member in plan_of(owner, story).cast] == [4, 4, 5]
    assert {e.item for e in plan_of(owner, story).encounters} - {""} == (
        {"Lantern of Ash"} if treasure else set()
    )


def test_what_cannot_be_framed_leaves_nothing(campaign, owner, spectator, outsider):
    dead, foreign = CharacterFactory(owner=owner, status="dead"), CharacterFactory(owner=outsider)
    for code, frame in {
        "players_only": {"actor": spectator},
        "required": {"title": " "},
        "dead": {"characters": [dead.pk]},
        "not_found": {"characters": [foreign.pk]},
        "too_many": {"characters": range(101)},
    }.items():
        with refused(code):
            frame_story(**{"actor": owner, "title": "T", **frame})
    assert not campaign.stories.exists()


def test_its_framer_changes_a_story_only_until_it_starts(gm, owner, other, storman):
    story = frame_story(actor=owner, title="T", setting="S", characters=[storman.pk])
    reframe_story(actor=owner, story=story, title="U")
    assert (story.title, story.setting, story.pool) == ("U", "S", 15)
    with refused("not_yours"):
        reframe_story(actor=other, story=story, title="V")
    start_story(actor=gm, story=story)
    with refused("not_yours"):
        reframe_story(actor=owner, story=story, title="V")
    with refused("not_a_draft"):
        reframe_story(actor=gm, story=story, characters=[])


def test_a_draft_follows_the_sheets_and_its_prep_survives(gm, draft, storman, ysolde):
    encounter = draft.encounters.get(name="Dark Lore")
    prepare_encounter(actor=gm, encounter=encounter, notes="A trap")
    resize(storman, "Dark Lore", 1)
    assert size(gm, draft) == (13, 35)
    resize(storman, "Dark Lore", 3)
    reframe_story(actor=gm, story=draft, characters=[ysolde.pk])
    assert size(gm, draft) == (8, 22)
    reframe_story(actor=gm, story=draft, characters=[ysolde.pk, storman.pk])
    assert size(gm, draft) == (14, 38)
    assert [e.notes for e in plan_of(gm, draft).encounters if e.trait == "Dark Lore"] == ["A trap"]


def test_starting_fixes_the_plan_and_the_options(campaign, gm, story, storman):
    with_options(campaign, foe_target=2, treasure_in_plan=True)
    resize(storman, "Intimidate", 2)
    assert (size(gm, story), story.rules.foe_target) == ((14, 37), 4)
    with refused("not_a_draft"):
        start_story(actor=gm, story=story)


def test_a_start_can_be_undone_and_the_prep_stays(gm, draft):
    before = state_of_play()
    start_story(actor=gm, story=draft)
    undo(actor=gm)
    assert state_of_play() == before
    start_story(actor=gm, story=draft)
    prepare_encounter(actor=gm, encounter=draft.encounters.first(), notes="A trap")
    undo(actor=gm)
    assert draft.encounters.filter(notes="A trap", story__status="draft").exists()


def test_the_gm_is_told_what_a_first_sheet_arrives_with(gm, owner, story):
    [arrival] = events(gm).filter(kind="prep.arrival")
    assert arrival.text == (
        "Ysolde Marrow came to a first story with 2 Reward points, 3 checked boxes, "
        "1 checked Life box and the Treasure “Lantern of Ash”."
    )
    assert not events(owner).filter(kind="prep.arrival").exists()


def test_a_strict_budget_holds_up_a_first_story_only(campaign, gm, draft):
    with_options(campaign, strict_budget=True)
    with refused("over_budget"):
        start_story(actor=gm, story=draft)
    campaign.characters.update(first_sheet="Played\nLife [ ]")
    start_story(actor=gm, story=draft)
    assert draft.is_running


def test_a_character_is_in_one_running_story(campaign, gm, story, storman, bjorn):
    with refused("in_another_story"):
        start_story(actor=gm, story=StoryFactory(campaign=campaign, characters=[bjorn, storman]))
    bjorn.refresh_from_db()
    assert not bjorn.first_sheet


def test_the_retired_drop_out_of_a_draft(campaign, gm, draft, storman, ysolde):
    alone = StoryFactory(campaign=campaign, characters=[ysolde])
    retire_character(actor=gm, character=ysolde)
    with refused("empty_cast"):
        start_story(actor=gm, story=alone)
    start_story(actor=gm, story=draft)
    assert (plan_of(gm, draft).characters, draft.pool) == ([storman.pk], 15)


@pytest.mark.parametrize(
    ("module", "limit"), [(planner, "MAX_ENCOUNTERS"), (plans, "MAX_IN_DRAFTS")]
)
def test_a_draft_past_a_limit_may_shrink_but_not_grow(owner, monkeypatch, module, limit):
    hero = CharacterFactory(owner=owner, sheet=sheet("Hero", traits=3))
    StoryFactory(campaign=owner.campaign, characters=[hero])
    monkeypatch.setattr(module, limit, 1)
    edits = ({"traits": traits(count)} for count in (2, 3))
    replies = [Api(owner).send("PATCH", f"characters/{hero.pk}/", edit) for edit in edits]
    assert [reply.status_code for reply in replies] == [200, 413]


def test_only_so_many_lapsed_encounters_wait_and_the_gms_prep_goes_last(gm, draft, monkeypatch):
    monkeypatch.setattr(plans, "MAX_LAPSED", 3)
    prepare_encounter(actor=gm, encounter=draft.encounters.order_by("pk")[0], notes="A toll.")
    reframe_story(actor=gm, story=draft, characters=[])
    assert sorted(draft.encounters.values_list("notes", flat=True)) == ["", "", "A toll."]
