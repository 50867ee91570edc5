import pytest

from campaigns.core.commands.undo import undo
from campaigns.models.campaign import Membership
from campaigns.models.story import Story
from campaigns.stories.commands.endings import abandon_story, end_story
from campaigns.stories.commands.stories import frame_story
from campaigns.table.commands.deaths_door import die, spare
from characters.commands.boxes import check_box
from characters.queries.values import sheet_of
from tests.checks import race, refused, state_of_play
from tests.clients import Pages


def standing(character):
    """Their Rewards, checked Life, and other checked boxes."""
    character.refresh_from_db()
    sheet = sheet_of(character)
    checked = sum(trait.checked for trait in sheet.all_traits)
    return sheet.rewards, sheet.life.checked, checked - sheet.life.checked


def test_an_ending_refreshes_all_but_life_and_pays_for_every_life_box(gm, story, storman, ysolde):
    before = state_of_play()
    with refused("unplayed_encounters"):
        end_story(actor=gm, story=story)
    end_story(actor=gm, story=story, confirm_unplayed=True)
    assert (standing(storman), standing(ysolde)) == ((4, 0, 0), (6, 1, 0))
    assert [line.points for line in storman.ledger.all()] == [4]
    undo(actor=gm)
    assert state_of_play() == before


def test_whoever_is_left_out_still_refreshes(gm, owner, story, ysolde, bjorn):
    story.encounters.update(played=True)
    with refused("gm_only"):
        end_story(actor=owner, story=story)
    with refused("not_in_story"):
        end_story(actor=gm, story=story, leave_out=[bjorn.pk])
    end_story(actor=gm, story=story, leave_out=[ysolde.pk])
    assert standing(ysolde) == (2, 1, 0)


@pytest.mark.django_db(transaction=True)
def test_racing_endings_pay_once(gm, story, storman):
    def end(number):
        actor, same = Membership.objects.get(pk=gm.pk), Story.objects.get(pk=story.pk)
        end_story(actor=actor, story=same, confirm_unplayed=True)

    codes = [getattr(result, "code", "paid") for result in race(6, end)]
    assert sorted(codes) == ["paid", *["story_not_running"] * 5]
    assert standing(storman)[0] == 4


def test_an_open_conflict_stops_an_ending_and_is_voided_by_abandoning(gm, story, conflict, ysolde):
    before = state_of_play()
    with refused("conflict_open"):
        end_story(actor=gm, story=story, confirm_unplayed=True)
    abandon_story(actor=gm, story=story)
    conflict.refresh_from_db()
    assert (story.status, conflict.status, standing(ysolde)) == ("abandoned", "void", (2, 1, 0))
    undo(actor=gm)
    assert state_of_play() == before


@pytest.mark.parametrize(("spared", "rewards"), [(True, 4), (False, 0)])
def test_an_award_waits_at_deaths_door(spared, rewards, gm, owner, story, play, storman):
    play.face(storman, 6, 6, 6, 6)
    end_story(actor=gm, story=story, confirm_unplayed=True)
    assert standing(storman)[0] == 0
    with refused("at_deaths_door"):
        frame_story(actor=gm, title="Next", characters=[storman.pk])
    if spared:
        spare(actor=gm, character=storman)
    else:
        die(actor=owner, character=storman, confirm=True)
    part = storman.parts.get()
    assert (standing(storman)[0], part.award, part.held) == (rewards, rewards, 0)


def test_the_dead_neither_refresh_nor_earn(gm, owner, story, play, storman):
    check_box(actor=owner, character=storman, trait=storman.traits.get(name="Bullied").pk)
    play.face(storman, 6, 6, 6, 6)
    die(actor=owner, character=storman, confirm=True)
    story.encounters.exclude(character=storman).update(played=True)
    end_story(actor=gm, story=story)
    assert standing(storman) == (0, 4, 1)


def test_abandoning_a_draft_touches_no_sheet(gm, draft, ysolde):
    with refused("story_not_running"):
        end_story(actor=gm, story=draft, confirm_unplayed=True)
    abandon_story(actor=gm, story=draft)
    assert (draft.status, standing(ysolde)) == ("abandoned", (2, 1, 3))


@pytest.mark.parametrize("fate", ["escaped", ""])
def test_the_gms_log_keeps_the_name_given_to_the_villain_after_an_undo(gm, owner, story, fate):
    end_story(actor=gm, story=story, confirm_unplayed=True, fate=fate, villain="Old Grey")
    undo(actor=gm)
    assert "Old Grey" in Pages(gm).read("log", gm.campaign_id)
    assert "Old Grey" not in Pages(owner).read("log", gm.campaign_id)
