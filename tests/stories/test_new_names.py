"""A name that is typed over in the plot is not told, and what was told stays as it was."""

import pytest

from campaigns.stories.commands import scenes
from campaigns.stories.commands.drafts import draft_story, undo_draft
from campaigns.stories.commands.plots import edit_plot, roll_plot
from campaigns.stories.commands.prompts import add_prompt, remove_prompt
from campaigns.stories.commands.removals import restore_scene
from campaigns.stories.commands.rolling import roll_angle
from campaigns.stories.queries.removals import removed_scenes
from tests.chronicle.test_book import tale
from tests.stories.test_spoilers import win


@pytest.mark.parametrize("villain", ["a hooded man", "Old Zyzzyva*"])
def test_an_angle_that_has_left_its_scene_takes_up_a_new_name(gm, story, villain):
    edit_plot(actor=gm, story=story, villain="Zyzzyva")
    draft_story(actor=gm, story=story, scenes=4, seed=1)
    row = story.encounters.filter(notes__contains="Zyzzyva").first()
    scenes.remove_scene(actor=gm, scene=row.scene)
    edit_plot(actor=gm, story=story, villain=villain)
    notes = story.encounters.get(pk=row.pk).notes.lower()
    assert notes == row.notes.replace("Zyzzyva", villain.replace("*", r"\*")).lower()


def test_an_angle_that_undoing_a_draft_brings_back_has_the_new_name(gm, story):
    edit_plot(actor=gm, story=story, villain="Zyzzyva")
    draft_story(actor=gm, story=story, scenes=4, seed=1)
    row = story.encounters.filter(notes__contains="Zyzzyva").first()
    scenes.unweave(actor=gm, encounter=row)
    draft_story(actor=gm, story=story, scenes=4, seed=2)
    edit_plot(actor=gm, story=story, villain="Mordo")
    undo_draft(actor=gm, story=story)
    assert story.encounters.get(pk=row.pk).notes == row.notes.replace("Zyzzyva", "Mordo")


@pytest.mark.parametrize("removed", [False, True])
def test_a_new_name_leaves_the_words_of_the_gms_own_prompt(gm, story, removed):
    edit_plot(actor=gm, story=story, villain="Zyzzyva", servants="guards")
    own = add_prompt(actor=gm, category="personality", title="Gate", text="{villain} guards it.")
    draft_story(actor=gm, story=story, scenes=4, seed=1)
    row = story.encounters.filter(prompt=own.key).first()
    scenes.unweave(actor=gm, encounter=row)
    if removed:
        remove_prompt(actor=gm, prompt=own)
    edit_plot(actor=gm, story=story, villain="Mordo", servants="wolves")
    villain = "Zyzzyva" if removed else "Mordo"
    assert story.encounters.get(pk=row.pk).notes == f"{villain} guards it."


def test_a_revealed_scene_is_not_told_with_an_old_name_that_it_never_showed(
    play, gm, owner, storman
):
    story = play.story
    edit_plot(actor=gm, story=story, place="Zyzzyva")
    draft_story(actor=gm, story=story, scenes=4, seed=1)
    scene = story.scenes.first()
    scenes.edit_scene(actor=gm, scene=scene, **dict.fromkeys(scene.PUBLIC, "Harmless"))
    story.scenes.filter(pk=scene.pk).update(won="Zyzzyva is near.")
    scenes.reveal_scene(actor=gm, scene=scene)
    edit_plot(actor=gm, story=story, place="the old mill")
    scene.encounters.update(played=True)
    win(play, storman, scene=scene.pk)
    assert ("The old mill is near." in tale(owner), "Zyzzyva" in tale(owner)) == (True, False)


def harmless_to_read(gm, story, **drafted):
    """The first drafted scene, revealed in words that name nothing of the plot."""
    edit_plot(actor=gm, story=story, villain="Zyzzyva")
    roll_plot(actor=gm, story=story, part="aim", seed=2)
    draft_story(actor=gm, story=story, scenes=4, seed=2)
    scene = story.scenes.first()
    scenes.edit_scene(actor=gm, scene=scene, **dict.fromkeys(scene.PUBLIC, "Harmless"))
    story.scenes.filter(pk=scene.pk).update(**drafted)
    scenes.reveal_scene(actor=gm, scene=scene)
    scene.encounters.update(played=True)
    return story.scenes.first()


def test_a_lost_scene_that_is_won_after_all_tells_no_old_name(play, gm, owner, storman):
    story = play.story
    scene = harmless_to_read(gm, story, won="Zyzzyva flees.", lost="Alas.")
    assert "Zyzzyva" in scene.clue
    play.open({storman: [6]}, scene=scene.pk)
    play.stand(storman)
    play.resolve()
    edit_plot(actor=gm, story=story, villain="Mordo")
    win(play, storman, scene=scene.pk)
    assert "Zyzzyva" not in tale(owner)
    assert tale(owner).count("Mordo") == 2


def test_a_shown_scene_that_is_brought_back_tells_no_old_name(play, gm, owner, storman):
    story = play.story
    scenes.remove_scene(actor=gm, scene=harmless_to_read(gm, story, won="Zyzzyva flees."))
    edit_plot(actor=gm, story=story, villain="Mordo")
    scene = restore_scene(actor=gm, story=story, event=removed_scenes(gm, story)[0].event)
    scenes.reveal_scene(actor=gm, scene=scene)
    win(play, storman, scene=scene.pk)
    assert ("Mordo flees." in tale(owner), "Zyzzyva" in tale(owner)) == (True, False)


def test_a_won_scene_that_is_hidden_and_edited_tells_no_new_name(play, gm, owner, storman):
    scene = harmless_to_read(gm, play.story)
    win(play, storman, scene=scene.pk)
    edit_plot(actor=gm, story=play.story, villain="Mordo")
    scenes.reveal_scene(actor=gm, scene=scene, revealed=False)
    scenes.edit_scene(actor=gm, scene=scene, spot="the yard")
    scenes.reveal_scene(actor=gm, scene=scene)
    assert ("Mordo" in tale(owner), "Zyzzyva" in tale(owner)) == (False, True)


def test_an_angle_can_be_rolled_again_in_a_scene_that_has_begun(play, gm, storman):
    draft_story(actor=gm, story=play.story, scenes=4, seed=2)
    scene = play.story.scenes.first()
    scenes.reveal_scene(actor=gm, scene=scene)
    play.open({storman: [1]}, scene=scene.pk)
    shown, row = play.story.scenes.values(*scene.PUBLIC).first(), scene.encounters.last()
    was = row.notes
    roll_angle(actor=gm, encounter=row, seed=1)
    assert scene.encounters.last().notes != was
    assert play.story.scenes.values(*scene.PUBLIC).first() == shown


@pytest.mark.parametrize("removed", [False, True])
@pytest.mark.parametrize("told", [False, True])
def test_a_hidden_scene_keeps_only_the_names_that_it_has_told(
    play, gm, owner, storman, told, removed
):
    story = play.story
    scene = harmless_to_read(gm, story, won="Zyzzyva flees.")
    play.open({storman: [1]}, scene=scene.pk)
    play.stand(storman)
    if not told:
        scenes.reveal_scene(actor=gm, scene=scene, revealed=False)
    play.resolve()
    if removed:
        scenes.remove_scene(actor=gm, scene=scene)
    else:
        scenes.reveal_scene(actor=gm, scene=scene, revealed=False)
    edit_plot(actor=gm, story=story, villain="Mordo")
    if removed:
        scene = restore_scene(actor=gm, story=story, event=removed_scenes(gm, story)[0].event)
    scenes.reveal_scene(actor=gm, scene=scene)
    assert [tale(owner).count(name) for name in ("Zyzzyva", "Mordo")] == [2 * told, 2 * (not told)]


def test_a_secret_scene_that_is_begun_does_not_settle_an_earlier_one(play, gm, owner, storman):
    story = play.story
    scene = harmless_to_read(gm, story, won="Zyzzyva flees.")
    scene.encounters.update(played=False)
    win(play, storman, scene=scene.pk)
    win(play, storman, scene=story.scenes.last().pk)
    edit_plot(actor=gm, story=story, villain="Mordo")
    scene.encounters.update(played=True)
    assert ("Mordo flees." in tale(owner), "Zyzzyva" in tale(owner)) == (True, False)


def test_a_name_inside_a_longer_word_has_not_been_shown(play, gm, owner, storman):
    scene = harmless_to_read(gm, play.story, notes="A cold tomb.", won="Zyzzyva flees.")
    for villain in ("Tom", "Mordo"):
        edit_plot(actor=gm, story=play.story, villain=villain)
    win(play, storman, scene=scene.pk)
    assert "Mordo flees." in tale(owner)
