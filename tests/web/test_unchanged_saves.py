"""A save that changes nothing is not logged as an edit."""

import pytest

from campaigns.journal.commands.entries import write_entry
from campaigns.journal.commands.passages import edit_passage
from campaigns.stories.commands.scenes import edit_scene
from campaigns.stories.commands.stories import reframe_story


def a_passage(gm, draft):
    passage = write_entry(actor=gm, name="Tom", kind="person", text="Old.").passages.get()
    return lambda text: edit_passage(actor=gm, passage=passage, text=text)


def a_frame(gm, draft):
    cast = list(draft.participants.values_list("character", flat=True))
    return lambda text: reframe_story(actor=gm, story=draft, premise=text, characters=cast)


def a_scene(gm, draft):
    scene = draft.scenes.create(title="The Toll")
    return lambda text: edit_scene(actor=gm, scene=scene, notes=text)


@pytest.mark.parametrize("edited", [a_passage, a_frame, a_scene])
def test_only_a_change_is_logged(gm, draft, edited):
    save, events = edited(gm, draft), gm.campaign.events
    save("Old.")
    before = events.count()
    save("New.")
    assert events.count() == before + 1
    save("New.")
    assert events.count() == before + 1
