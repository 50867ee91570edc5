"""A scene that was removed comes back whole."""

import pytest

from campaigns.stories.commands import scenes
from campaigns.stories.commands.drafts import draft_story
from campaigns.stories.commands.endings import abandon_story
from campaigns.stories.commands.plots import edit_plot
from campaigns.stories.commands.removals import restore_scene
from campaigns.stories.queries.removals import removed_scenes
from campaigns.stories.queries.scenes import scene_view
from tests.chronicle.test_book import tale
from tests.clients import Pages
from tests.stories.test_spoilers import win


def test_a_scene_comes_back_with_what_was_fought_in_it(play, gm, owner, storman):
    story = play.story
    scene = scenes.add_scene(actor=gm, story=story, notes="Fog rolls in.", clue="A torn glove.")
    scenes.reveal_scene(actor=gm, scene=scene)
    win(play, storman, scene=scene.pk)
    scenes.remove_scene(actor=gm, scene=scene)
    scene = restore_scene(actor=gm, story=story, event=removed_scenes(gm, story)[0].event)
    assert (scene_view(gm, scene).played, scene_view(gm, scene).spent) == (True, 1)
    assert "glove" not in tale(owner)
    scenes.reveal_scene(actor=gm, scene=scene)
    assert [tale(owner).count(words) for words in ("Fog rolls in.", "A torn glove.")] == [1, 1]


def test_a_scene_can_be_brought_back_once_its_story_is_over(gm, story):
    scene = scenes.add_scene(actor=gm, story=story, title="The ford")
    abandon_story(actor=gm, story=story)
    scenes.remove_scene(actor=gm, scene=scene)
    assert "Removed scenes (1)" in Pages(gm).read("story", story.pk)


def removed_climax(gm, story, *, revealed=False):
    edit_plot(actor=gm, story=story, villain="Zyzzyva")
    draft_story(actor=gm, story=story, seed=1)
    scenes.edit_scene(actor=gm, scene=story.scenes.last(), title="My own title")
    scenes.reveal_scene(actor=gm, scene=story.scenes.last(), revealed=revealed)
    scenes.remove_scene(actor=gm, scene=story.scenes.last())
    return {"actor": gm, "story": story, "event": removed_scenes(gm, story)[0].event}


@pytest.mark.parametrize("renamed", ["meanwhile", "afterwards", "as it is played"])
def test_a_drafted_scene_that_comes_back_still_takes_up_a_new_name(gm, owner, story, renamed):
    removal, alias = removed_climax(gm, story), "a hooded man"
    if renamed == "meanwhile":
        edit_plot(actor=gm, story=story, villain=alias)
    scene = restore_scene(**removal)
    if renamed == "afterwards":
        edit_plot(actor=gm, story=story, villain=alias)
    foe = alias if renamed == "as it is played" else ""
    Pages(gm).act("play_scene", story.pk, scene=scene.pk, foe=foe)
    table = Pages(owner).read("table", gm.campaign_id)
    assert [words in table for words in ("My own title", alias, "Zyzzyva")] == [True, True, False]


def test_a_scene_that_was_in_sight_comes_back_as_the_table_saw_it(gm, story):
    removal = removed_climax(gm, story, revealed=True)
    edit_plot(actor=gm, story=story, villain="the Duke")
    assert restore_scene(**removal).foe == "Zyzzyva"
