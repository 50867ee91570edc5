from campaigns.core.commands.undo import undo
from campaigns.stories.commands.casts import join_story, return_to_story, sit_out
from campaigns.stories.commands.encounters import mark_encounter
from campaigns.stories.queries.endings import ending
from campaigns.stories.queries.plans import plan_of
from characters.commands.retirement import retire_character
from tests.checks import refused, state_of_play
from tests.factories import StoryFactory


def test_a_player_puts_their_own_character_in_a_draft(owner, other, draft, bjorn):
    with refused("not_yours"):
        join_story(actor=owner, story=draft, character=bjorn)
    join_story(actor=other, story=draft, character=bjorn)
    assert draft.pool == 52


def test_a_latecomer_adds_encounters_and_stones_once(gm, other, story, bjorn):
    before = state_of_play()
    with refused("gm_only"):
        join_story(actor=other, story=story, character=bjorn)
    join_story(actor=gm, story=story, character=bjorn)
    with refused("already_in_story"):
        join_story(actor=gm, story=story, character=bjorn)
    assert (story.pool, len(plan_of(gm, story).encounters)) == (52, 19)
    undo(actor=gm)
    assert state_of_play() == before


def test_a_latecomer_must_be_free(campaign, gm, story, storman, bjorn):
    elsewhere = StoryFactory(campaign=campaign, status="running")
    with refused("in_another_story"):
        join_story(actor=gm, story=elsewhere, character=storman)
    elsewhere.participants.create(character=bjorn)
    with refused("in_another_story"):  # Whichever of the two stories is the older.
        join_story(actor=gm, story=story, character=bjorn)
    elsewhere.delete()
    retire_character(actor=gm, character=bjorn)
    with refused("retired"):
        join_story(actor=gm, story=story, character=bjorn)


def test_sitting_out_makes_unplayed_encounters_optional(gm, owner, other, story, storman):
    with refused("not_yours"):
        sit_out(actor=other, story=story, character=storman)
    with refused("not_sitting_out"):
        return_to_story(actor=owner, story=story, character=storman)
    sit_out(actor=owner, story=story, character=storman)
    assert (len(ending(gm, story).unplayed), story.pool) == (8, 37)
    with refused("not_in_play"):
        sit_out(actor=owner, story=story, character=storman)
    return_to_story(actor=gm, story=story, character=storman)
    assert (len(ending(gm, story).unplayed), story.pool) == (14, 37)


def test_nobody_sits_out_of_a_conflict_or_of_another_story(gm, story, conflict, storman, bjorn):
    with refused("in_conflict"):
        sit_out(actor=gm, story=story, character=storman)
    with refused("not_in_story"):
        sit_out(actor=gm, story=story, character=bjorn)


def test_the_gm_marks_an_encounter_played(gm, owner, story):
    encounter = story.encounters.first()
    with refused("gm_only"):
        mark_encounter(actor=owner, encounter=encounter)
    mark_encounter(actor=gm, encounter=encounter)
    with refused("already_played"):
        mark_encounter(actor=gm, encounter=encounter)
    undo(actor=gm)
    assert not story.encounters.filter(played=True).exists()
