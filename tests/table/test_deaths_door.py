import pytest

from campaigns.core.commands.undo import undo
from campaigns.core.queries.events import events
from campaigns.stories.commands.endings import end_story
from campaigns.table.commands.deaths_door import die, spare
from campaigns.table.commands.sessions import end_session
from campaigns.table.queries.overview import table
from characters.queries.values import sheet_of
from tests.checks import refused, state_of_play
from tests.factories import StoryFactory


@pytest.fixture
def door(play, ysolde):
    """Ysolde has 3 Life left, and loses by 4."""
    play.face(ysolde, 6, 6, 6, 6)
    return play.conflict


def test_the_last_box_is_owed_and_never_checked(door, play, ysolde):
    assert (ysolde.status, sheet_of(ysolde).life.unchecked) == ("at_deaths_door", 1)
    assert (door.status, play.side(ysolde).outcome) == ("closed", "at_deaths_door")


def test_the_player_sees_that_standing_would_be_fatal(play, ysolde):
    play.open({ysolde: [6, 6]})
    assert not play.side(ysolde).fatal
    play.spend(ysolde, 6)
    assert play.side(ysolde).fatal


def test_only_the_owner_checks_it_and_only_in_so_many_words(door, gm, owner, other, ysolde):
    for actor in (gm, owner):
        with refused("owner_only"):
            die(actor=actor, character=ysolde, confirm=True)
    with refused("not_confirmed"):
        die(actor=other, character=ysolde, confirm=False)
    die(actor=other, character=ysolde, confirm=True)
    assert (ysolde.status, sheet_of(ysolde).life.unchecked) == ("dead", 0)
    assert [each.optional for each in table(gm).stories[0].to_play] == [False] * 6 + [True] * 8


def test_only_the_gm_spares_and_only_at_the_door(door, gm, other, play, ysolde):
    with refused("gm_only"):
        spare(actor=other, character=ysolde)
    spare(actor=gm, character=ysolde)
    assert (ysolde.status, play.side(ysolde).outcome) == ("alive", "spared")
    with refused("not_at_deaths_door"):
        die(actor=other, character=ysolde, confirm=True)


def test_at_the_door_they_neither_fight_nor_meddle(door, play, storman, ysolde):
    with refused("at_deaths_door"):
        play.open({ysolde: []})
    play.open({storman: [1]})
    with refused("at_deaths_door"):
        play.cast(ysolde, "white", storman)


@pytest.mark.parametrize(("spared", "rewards"), [(True, 2 + 4), (False, 2)])
def test_rewards_wait_on_the_door(door, gm, other, story, ysolde, spared, rewards):
    end_story(actor=gm, story=story, confirm_unplayed=True)
    end_session(actor=gm, session=door.session)
    before = state_of_play()
    if spared:
        spare(actor=gm, character=ysolde)
    else:
        die(actor=other, character=ysolde, confirm=True)
    assert (ysolde.rewards, ysolde.burden) == (rewards, 0)
    assert events(gm).filter(kind__in=["character.died", "character.spared"]).get().conflict == door
    undo(actor=gm)
    assert state_of_play() == before


def test_a_draft_follows_them_to_the_door_and_back(gm, campaign, play, ysolde):
    sequel = StoryFactory(campaign=campaign, characters=[ysolde])
    play.face(ysolde, 6, 6, 6, 6)
    spare(actor=gm, character=ysolde)
    sequel.refresh_from_db()
    assert sequel.pool == 22
