"""One command plays the next scene, and a reason may follow its draw."""

import json

import pytest

from campaigns.core.commands.undo import undo
from campaigns.core.queries.events import events
from campaigns.models.conflict import EncounterLink, RolledDie
from campaigns.stories.commands.drafts import draft_story
from campaigns.stories.commands.plots import edit_plot
from campaigns.stories.commands.removals import restore_scene
from campaigns.stories.commands.scenes import (
    add_scene,
    edit_scene,
    plan_stones,
    remove_scene,
    reveal_scene,
)
from campaigns.stories.queries.removals import removed_scenes
from campaigns.stories.queries.scenes import scene_view
from campaigns.table.commands import drawing, pausing, resolving
from campaigns.table.commands.opening import Opposition
from campaigns.table.commands.scenes import play_scene
from campaigns.table.queries.overview import table
from heartbreaker.rules.errors import Problem
from tests.clients import Api, Pages
from tests.transfer.files import exported


@pytest.fixture
def drafted(gm, story):
    draft_story(actor=gm, story=story, scenes=3, seed=1)
    return list(story.scenes.all())


def code_of(command, **arguments):
    with pytest.raises(Problem) as refused:
        command(**arguments)
    return refused.value.code


def test_each_scene_in_turn_is_shown_and_opened_as_planned(gm, story, drafted):
    story.scenes.update(foe="the pikemen", stakes="Who gets\nin")
    for scene in drafted:
        planned = table(gm).stories[0].scenes[0].against
        conflict = play_scene(actor=gm, story=story)
        scene.refresh_from_db()
        assert scene.revealed
        assert (conflict.scene, conflict.title) == (scene, scene.title)
        assert (conflict.foe, conflict.stakes) == ("the pikemen", "Who gets in")
        spent = dict(conflict.contests.values_list("character", "stones"))
        assert spent == {each.character: each.stones for each in planned}
        conflict.contests.update(standing=True)
        for contest in conflict.contests.all():
            contest.dice.all().delete()
        resolving.resolve(actor=gm, conflict=conflict)
    assert not table(gm).stories[0].to_play
    assert code_of(play_scene, actor=gm, story=story) == "no_scene_left"
    assert code_of(play_scene, actor=gm, story=story, scene=scene.pk) == "scene_played"


def test_a_scene_that_opposes_nobody_is_only_shown(gm, story):
    first, second = (story.scenes.create(title=title) for title in ("Dawn", "Dusk"))
    assert Api(gm).post(f"stories/{story.pk}/play-scene/") == {"conflict": None}
    assert list(story.scenes.filter(revealed=True)) == [first]
    play_scene(actor=gm, story=story)
    assert list(story.scenes.filter(revealed=True)) == [first, second]


def test_a_scene_that_cannot_open_stays_secret(gm, story, drafted, play, storman, ysolde):
    play.open({storman: [4], ysolde: [4]})
    assert code_of(play_scene, actor=gm, story=story) == "in_conflict"
    pausing.pause(actor=gm)
    assert code_of(play_scene, actor=gm, story=story) == "paused"
    assert not story.scenes.filter(revealed=True).exists()


def test_the_api_names_a_foe(gm, story, storman):
    against = [{"character": storman.pk}]
    opened = Api(gm).post(f"stories/{story.pk}/conflicts/", against=against, foe="Old Tom")
    assert opened["foe"] == "Old Tom"


def test_a_reason_follows_its_draw_and_undo_takes_back_the_draw(gm, owner, play, conflict, storman):
    mine = {"actor": owner, "conflict": conflict, "character": storman.pk}
    assert code_of(drawing.explain_draw, **mine, why="Early") == "no_such_die"
    play.draw(storman, "Intimidate", 5)
    play.draw(storman, "Dark Lore", 2)
    first = play.side(storman).dice[0].id
    drawing.explain_draw(**mine, why="I read it once")
    drawing.explain_draw(**mine, why="I loom", die=first)
    assert [die.why for die in play.side(storman).dice] == ["I loom", "I read it once"]
    theirs = RolledDie.objects.filter(roll="opposition").first().pk
    assert code_of(drawing.explain_draw, **mine, why="No", die=theirs) == "no_such_die"
    undo(actor=gm)
    assert [die.why for die in play.side(storman).dice] == ["I loom"]


def test_the_table_gets_only_what_was_typed_over_a_secret_scene(gm, owner, story, drafted):
    scene = drafted[0]
    edit_scene(actor=gm, scene=scene, title="Zyzzyva waits", foe="Zyzzyva", stakes="Zyzzyva")
    typed = {"title": "A knock", "foe": "a hooded man", "stakes": "The key"}
    assert Pages(gm).act("play_scene", story.pk, scene=scene.pk, **typed).status_code < 300
    assert "Zyzzyva" not in Pages(owner).read("table", gm.campaign_id)
    assert "Zyzzyva" not in json.dumps(exported(owner))
    assert list(story.conflicts.values(*typed)) == [typed]
    kept = "Title: Zyzzyva waits\nFoe: Zyzzyva\nAt stake: Zyzzyva"
    assert events(gm).filter(text__endswith=kept).exists()
    undo(actor=gm)
    assert story.scenes.filter(pk=scene.pk, **typed).exists()
    assert not story.encounters.filter(scene=scene, notes__contains="Zyzzyva").exists()


@pytest.mark.parametrize("called_off", [False, True])
def test_a_foe_typed_over_the_villain_takes_their_place(gm, owner, story, drafted, called_off):
    climax = drafted[-1]
    edit_plot(actor=gm, story=story, villain="Zyzzyva")
    if called_off:
        conflict = play_scene(actor=gm, story=story, scene=climax.pk)
        resolving.void_conflict(actor=gm, conflict=conflict)
        reveal_scene(actor=gm, scene=climax, revealed=False)
    Pages(gm).act("play_scene", story.pk, scene=climax.pk, foe="a hooded man")
    climax.refresh_from_db()
    assert "hooded man" in climax.notes
    assert "Zyzzyva" not in Pages(owner).read("table", gm.campaign_id) + climax.won + climax.lost


@pytest.mark.parametrize("shown", [False, True])
def test_a_begun_scene_follows_the_plot_unless_it_was_shown(gm, play, drafted, storman, shown):
    story, climax = play.story, drafted[-1]
    edit_plot(actor=gm, story=story, villain="Zyzzyva")
    reveal_scene(actor=gm, scene=climax, revealed=shown)
    play.open({storman: [1]}, scene=climax.pk)
    reveal_scene(actor=gm, scene=climax, revealed=False)
    edit_plot(actor=gm, story=story, villain="a hooded man")
    climax.refresh_from_db()
    assert ("Zyzzyva" in climax.notes + climax.foe) == shown


@pytest.mark.parametrize("removed", [False, True])
@pytest.mark.parametrize("state", ["open", "called off", "hidden", "partly played", "over"])
def test_a_clue_follows_the_plot_until_it_is_told(gm, play, drafted, storman, state, removed):
    story = play.story
    edit_plot(actor=gm, story=story, villain="Zyzzyva", secret="It is hollow.")
    scene = next(each for each in story.scenes.all() if "Zyzzyva" in each.clue)
    reveal_scene(actor=gm, scene=scene)
    play.open({storman: [1]}, scene=scene.pk)
    if state in ("called off", "hidden"):
        play.void()
        reveal_scene(actor=gm, scene=scene, revealed=state != "hidden")
    elif state != "open":
        play.stand(storman)
        play.resolve()
        scene.encounters.update(played=state == "over")
    if removed:
        remove_scene(actor=gm, scene=story.scenes.get(pk=scene.pk))
    edit_plot(actor=gm, story=story, villain="a hooded man")
    if removed:
        restore_scene(actor=gm, story=story, event=removed_scenes(gm, story)[0].event)
    now = story.scenes.get(prompt=scene.prompt)
    assert ("Zyzzyva" in now.clue) == (state == "over")
    assert (now.notes, now.foe, now.won) == (scene.notes, scene.foe, scene.won)


def test_a_new_foe_brings_no_unseen_part_of_the_plot_into_a_scene(gm, owner, story, drafted):
    scene = next(each for each in drafted[:-1] if story.plot.villain in each.notes)
    reveal_scene(actor=gm, scene=scene)
    edit_plot(actor=gm, story=story, villain="Zyzzyva")
    reveal_scene(actor=gm, scene=scene, revealed=False)
    Pages(gm).act("play_scene", story.pk, scene=scene.pk, foe="a hooded man")
    table = Pages(owner).read("table", gm.campaign_id)
    assert ("hooded man" in table, "Zyzzyva" in table) == (True, False)


def test_a_scene_touches_on_nothing_of_someone_who_is_left_out(gm, story, storman, ysolde):
    his, hers = (story.encounters.filter(character=who)[0] for who in (storman, ysolde))
    scene = add_scene(actor=gm, story=story, encounters=[his.pk, hers.pk])
    conflict = play_scene(actor=gm, story=story, scene=scene.pk, against=[Opposition(storman.pk)])
    assert [link.encounter for link in EncounterLink.objects.filter(conflict=conflict)] == [his]


@pytest.mark.parametrize("his_part", ["fought", "called off", "no stones"])
def test_the_rest_of_a_scene_opposes_only_those_who_have_yet_to_face_it(
    gm, story, play, storman, ysolde, his_part
):
    hers = story.encounters.filter(character=ysolde)[0]
    scene = add_scene(actor=gm, story=story, encounters=[hers.pk])
    his = 0 if his_part == "no stones" else 2
    plan_stones(actor=gm, scene=scene, stones={storman.pk: his, ysolde.pk: 2})
    if his:
        alone = [Opposition(storman.pk)]
        play.conflict = play_scene(actor=gm, story=story, scene=scene.pk, against=alone)
        play.stand(storman)
        play.resolve() if his_part == "fought" else play.void()
    opposed = {each.character for each in table(gm).stories[0].scenes[0].against}
    assert opposed == ({storman.pk, ysolde.pk} if his_part == "called off" else {ysolde.pk})


@pytest.mark.parametrize("second", ["woven in later", "marked played", "both marked played"])
def test_a_scene_opens_with_the_stones_that_its_plan_shows(gm, story, storman, ysolde, second):
    first, other = story.encounters.filter(character=storman)[:2]
    hers = story.encounters.filter(character=ysolde)[0]
    scene = add_scene(actor=gm, story=story, encounters=[first.pk, other.pk, hers.pk])
    played = {"marked played": [other.pk], "both marked played": [first.pk, other.pk]}
    story.encounters.filter(pk__in=played.get(second, [])).update(played=True)
    plan_stones(actor=gm, scene=scene, stones={storman.pk: 4})
    if second == "woven in later":
        story.encounters.filter(pk=first.pk).update(stones=4)
        story.encounters.filter(pk=other.pk).update(stones=None)
    against = {each.character: each.stones for each in table(gm).stories[0].scenes[0].against}
    assert against[storman.pk] == 4
    assert f"{storman.name}</bdi>&nbsp;4" in Pages(gm).read("table", gm.campaign_id)


def test_the_plan_counts_no_stones_of_an_encounter_played_elsewhere(gm, story, storman):
    his = list(story.encounters.filter(character=storman).values_list("pk", flat=True)[:2])
    scene = add_scene(actor=gm, story=story, encounters=his)
    story.encounters.filter(pk__in=his).update(stones=2)
    story.encounters.filter(pk=his[0]).update(played=True)
    [opposed] = table(gm).stories[0].scenes[0].against
    assert scene_view(gm, scene).planned == opposed.stones == 2


def test_a_scene_of_talk_is_offered_for_the_table_only_until_it_is_shown(gm, story):
    scene = add_scene(actor=gm, story=story)
    assert "Play at the table" in Pages(gm).read("story", story.pk)
    reveal_scene(actor=gm, scene=scene)
    assert "Play at the table" not in Pages(gm).read("story", story.pk)
