"""A scene that was removed comes back whole."""

from campaigns.stories.commands import scenes
from campaigns.stories.commands.endings import abandon_story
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
