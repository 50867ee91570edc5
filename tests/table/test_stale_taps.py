"""More taps that a page which has fallen behind must not make."""

import pytest

from campaigns.clocks.commands import change_clock, change_doom
from campaigns.heel.commands.seating import issue_way_back
from campaigns.heel.commands.starting import NewHeel, start_alone
from campaigns.heel.queries.details import game_for
from campaigns.joining.commands.accepting import accept_as_guest
from campaigns.stories.commands import drafts, plots, scenes
from campaigns.stories.commands.endings import end_story
from campaigns.table.commands.deaths_door import spare
from campaigns.table.commands.tv import share_table
from tests.table.play import with_options
from tests.web.test_stale_pages import check


@pytest.mark.parametrize(
    ("meanwhile", "tapped"),
    [
        ({"shown": True}, {"filled": 2}),
        ({"name": "The abbot strikes"}, {"shown": 1}),
        ({"filled": 3}, {"shown": 1}),
    ],
)
def test_a_hidden_clock_is_ticked_or_shown_only_as_it_stood(gm, meanwhile, tapped):
    clock = gm.campaign.clocks.create(name="Tide", size=4, filled=1)

    def change():
        change_clock(actor=gm, clock=clock, **meanwhile)

    check(gm, ("clocks", gm.campaign), ("change_clock", clock), change, **tapped)


def test_a_step_of_the_doom_is_told_only_as_it_read(gm, story):
    def reword(words="The abbot kills again."):
        plots.edit_plot(actor=gm, story=story, doom_1=words)

    reword("A bell rings.")
    change_doom(actor=gm, story=story, shown=True)
    check(gm, ("clocks", gm.campaign), ("change_doom", story), reword, filled=1)


def test_only_the_tv_link_that_was_shown_is_revoked(gm, campaign):
    share_table(actor=gm)
    page, act = ("table_evening", campaign), ("revoke_table_link", campaign)
    check(gm, page, act, lambda: share_table(actor=gm))


def test_a_way_back_that_has_been_sent_is_not_replaced_unseen(owner):
    host, game = start_alone(user=owner.user, new=NewHeel("hero", "Starling"))
    accept_as_guest(code=game_for(host, game).invite_code, persona="The Auditor")
    page, act = ("heel_game", game), ("heel_reentry", game)
    check(host, page, act, lambda: issue_way_back(actor=host, game=game))


def test_a_play_dialog_does_not_tell_the_name_that_a_scene_had_in_secret(gm, story, storman):
    scene = scenes.add_scene(actor=gm, story=story, title="The abbot did it")

    def rename_and_reveal():
        scenes.edit_scene(actor=gm, scene=scene, title="The crypt")
        scenes.reveal_scene(actor=gm, scene=scene)

    page, act = ("new_conflict", story, {"scene": scene.pk}), ("play_scene", story)
    typed = {"title": scene.title, "character": storman.pk, f"stones-{storman.pk}": 1}
    check(gm, page, act, rename_and_reveal, **typed)


def test_a_character_who_has_just_been_spared_does_not_die_on_their_honour(gm, play, ysolde):
    play.face(ysolde, 6, 6, 6, 6)
    end_story(actor=gm, story=play.story, confirm_unplayed=True)
    with_options(gm.campaign, honour=True)
    page, act = ("last_box", ysolde), ("die", ysolde)
    check(ysolde.owner, page, act, lambda: spare(actor=gm, character=ysolde))


def test_an_encounter_that_has_just_been_played_is_not_opened_again(gm, play, story, storman):
    encounter = story.encounters.filter(character=storman).first()

    def play_it():
        play.open({storman: [1]}, encounters=[encounter.pk])
        play.stand(storman)
        play.resolve()

    page, act = ("new_conflict", story, {"encounter": encounter.pk}), ("open_conflict", story)
    check(gm, page, act, play_it, **{f"stones-{storman.pk}": 1})


def test_a_revealed_scene_is_played_only_with_the_encounters_that_it_showed(gm, story, ysolde):
    his = story.encounters.exclude(character=ysolde).first()
    scene = scenes.add_scene(actor=gm, story=story, encounters=[his.pk])
    scenes.reveal_scene(actor=gm, scene=scene)

    def weave():
        hers = story.encounters.filter(character=ysolde).first()
        scenes.weave(actor=gm, scene=scene, encounters=[hers.pk])

    check(gm, ("table", gm.campaign), ("play_scene", story), weave)


def test_a_first_draft_does_not_replace_one_that_came_meanwhile(gm, draft):
    page, act = ("story", draft), ("draft_story", draft)
    check(gm, page, act, lambda: drafts.draft_story(actor=gm, story=draft))
