"""What a scene has told is not told again from a later plot."""

from campaigns.stories.commands import scenes
from campaigns.stories.commands.plots import edit_plot
from tests.chronicle.test_book import tale
from tests.stories.test_spoilers import harmless_to_read, win


def test_a_won_scene_that_is_hidden_and_edited_tells_no_new_name(play, gm, owner, storman):
    scene = harmless_to_read(gm, play.story)
    win(play, storman, scene=scene.pk)
    edit_plot(actor=gm, story=play.story, villain="Mordo")
    scenes.reveal_scene(actor=gm, scene=scene, revealed=False)
    scenes.edit_scene(actor=gm, scene=scene, spot="the yard")
    scenes.reveal_scene(actor=gm, scene=scene)
    assert ("Mordo" in tale(owner), "Zyzzyva" in tale(owner)) == (False, True)
