import pytest

from campaigns.core.commands.undo import undo
from campaigns.core.queries.events import events
from campaigns.models.session import Session
from campaigns.models.story import Scene, Story
from campaigns.stories.commands.casts import sit_out
from campaigns.table.commands.opening import Opposition, open_conflict
from campaigns.table.commands.sessions import open_session
from campaigns.table.queries.overview import table
from characters.models import Character
from tests.checks import refused, state_of_play
from tests.factories import StoryFactory
from tests.table.play import with_options


def test_opening_opens_a_session_seats_the_named_and_spends_the_pool(gm, play, storman, story):
    necromancer = story.encounters.get(name="Necromancer")
    play.open({storman: [5, 2, 6]}, encounters=[necromancer.pk], title="Graves", stakes="His hat.")
    assert [event.text for event in events(gm)][-4:] == [
        "Session 1 began.",
        "Storman the Bold took a seat, with 1 white stone, 1 black stone, "
        "1 Law die and 1 Chaos die.",
        "A conflict began for Storman the Bold: “Graves”, touching on Necromancer. "
        "At stake: His hat.",
        "The GM spent 3 stones against Storman the Bold and rolled 5, 2 and 6. "
        "The opposition has 2 successes.",
    ]
    now = table(gm)
    assert (now.stories[0].left, now.characters[0].spent, now.characters[1].hand) == (34, 3, None)
    assert [each.name for each in now.free] == ["Ysolde Marrow"]


def test_one_undo_takes_back_the_conflict_the_seats_and_the_session(gm, play, storman, ysolde):
    before = state_of_play()
    play.open({storman: [5], ysolde: []})
    undo(actor=gm)
    assert state_of_play() == before


def test_the_cap_holds_for_the_whole_conflict(conflict, play, storman):
    play.spend(storman, 1)
    with refused("over_cap"):
        play.spend(storman, 1)
    assert (play.side(storman).stones, play.side(storman).room) == (4, 0)


def test_the_cap_counts_checked_life(play, ysolde):
    play.open({ysolde: [1, 1, 1, 1]})
    assert play.side(ysolde).cap == 4


def test_a_pool_that_runs_out_midway_spends_nothing(play, storman, ysolde):
    Story.objects.update(spent=34)
    before = state_of_play()
    with refused("pool_short"):
        play.open({storman: [1, 1], ysolde: [1, 1]})
    assert state_of_play() == before


def test_the_gm_is_shown_who_has_had_more_than_their_share(gm, play, storman):
    for _ in range(3):
        play.face(storman, 1, 1, 1, 1)
    play.open({storman: [1, 1, 1]})
    assert not table(gm).characters[0].past_share
    play.spend(storman, 1)
    assert table(gm).characters[0].past_share


def test_only_the_first_stone_uses_up_a_burden(play, storman):
    Character.objects.update(burden=2)
    play.open({storman: []})
    assert not play.side(storman).burdened
    play.spend(storman, 1, 1)
    play.spend(storman, 1)
    storman.refresh_from_db()
    assert (storman.burden, play.side(storman).cost, play.side(storman).room) == (1, 1, 1)


def test_who_cannot_be_named(gm, play, story, storman, ysolde, bjorn):
    with refused("nobody_named"):
        play.open({})
    with refused("named_twice"):
        open_conflict(actor=gm, story=story, against=[Opposition(storman.pk)] * 2)
    with refused("not_in_story"):
        play.open({bjorn: []})
    sit_out(actor=gm, story=story, character=ysolde)
    with refused("sitting_out"):
        play.open({ysolde: []})
    play.open({storman: []})
    with refused("in_conflict"):
        play.open({storman: []})


def test_only_the_gm_opens_one_and_only_in_a_running_story(gm, owner, draft, storman):
    for actor, code in [(owner, "gm_only"), (gm, "story_not_running")]:
        with refused(code):
            open_conflict(actor=actor, story=draft, against=[Opposition(storman.pk)])
    assert not Session.objects.exists()


def test_another_storys_encounters_and_scenes_cannot_be_linked(campaign, play, storman, bjorn):
    elsewhere = StoryFactory(campaign=campaign, characters=[bjorn])
    scene = Scene.objects.create(story=elsewhere)
    for link in ({"encounters": [elsewhere.encounters.first().pk]}, {"scene": scene.pk}):
        with refused("not_found"):
            play.open({storman: []}, **link)


def test_an_encounter_counts_its_stones_toward_its_scene(play, story, storman):
    scene = Scene.objects.create(story=story)
    story.encounters.filter(name="Dark Lore").update(scene=scene)
    linked = [story.encounters.get(name="Dark Lore").pk]
    assert play.open({storman: [1]}, encounters=linked).scene == scene


@pytest.mark.parametrize(
    ("faces", "code"), [([4], "wrong_dice_count"), ([], "wrong_dice_count"), ([4, 7], "bad_face")]
)
def test_typed_dice_must_match_the_stones(gm, campaign, story, storman, faces, code):
    with_options(campaign, dice="typed")
    with refused(code):
        open_conflict(actor=gm, story=story, against=[Opposition(storman.pk, 2, faces)])


def test_a_session_keeps_the_dice_and_a_story_the_target_it_began_with(gm, campaign, play, storman):
    open_session(actor=gm)
    with_options(campaign, dice="typed", foe_target=2)
    with refused("dice_not_typed"):
        open_conflict(actor=gm, story=play.story, against=[Opposition(storman.pk, 1, [3])])
    play.open({storman: [3]})
    assert play.side(storman).cost == 0
