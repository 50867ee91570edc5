"""A mistaken tap, and then taking it back: no secret stays out, and nobody's words are lost."""

import pytest

from campaigns.chronicle.commands import add_recollection
from campaigns.clocks.commands import add_clock
from campaigns.feed.commands import post_message
from campaigns.journal.commands.entries import edit_entry, write_entry
from campaigns.stories.commands.endings import end_story
from campaigns.stories.commands.plots import edit_plot
from campaigns.stories.commands.scenes import add_scene, edit_scene
from campaigns.table.commands.opening import Opposition
from campaigns.table.commands.scenes import play_scene
from tests.clients import Api, Pages
from tests.transfer.files import exported, imported

WORD = "Zyzzyva"


def told(member):
    """An export holds every row and line that its viewer may read."""
    return Pages(member).read("export_campaign", member.campaign_id).count(WORD)


@pytest.mark.parametrize(
    "steps", ["undo hide", "hide undo", "void hide", "hide void", "void remove", "remove undo"]
)
def test_a_scene_played_by_mistake_can_be_hidden_again(gm, owner, story, storman, steps):
    scene = add_scene(actor=gm, story=story, title=WORD, foe=WORD, stakes=WORD)
    conflict = play_scene(
        actor=gm, story=story, scene=scene.pk, against=[Opposition(storman.pk, 1)]
    )
    pages, opened = Pages(gm), conflict.events.get(kind="conflict.opened").seq
    acts = {
        "undo": lambda: pages.act("undo", gm.campaign_id, event=opened),
        "void": lambda: pages.act("void_conflict", conflict.pk),
        "hide": lambda: pages.act("reveal_scene", scene.pk),
        "remove": lambda: pages.act("remove_scene", scene.pk),
    }
    for step in steps.split():
        assert told(owner)
        assert acts[step]().status_code < 300
    assert not told(owner)
    if "remove" not in steps:
        edit_scene(actor=gm, scene=scene, foe="", stakes="")
        pages.act("reveal_scene", scene.pk, revealed=1)
        assert f"against {WORD}" not in Pages(owner).read("log", gm.campaign_id)
    assert "A conflict began" in Pages(gm).read("log", gm.campaign_id)


def test_a_scene_that_was_removed_before_a_move_goes_with_its_conflict(gm, owner, story, storman):
    scene = add_scene(actor=gm, story=story, title=WORD, foe=WORD, stakes=WORD)
    play_scene(actor=gm, story=story, scene=scene.pk, against=[Opposition(storman.pk, 1)])
    Pages(gm).act("remove_scene", scene.pk)
    gm = imported(exported(gm))
    Pages(gm).act("void_conflict", gm.campaign.stories.get().conflicts.get().pk)
    assert WORD not in str(exported(gm.campaign.members.get(name=owner.name)))


def test_an_ending_that_is_undone_no_longer_names_the_villain(gm, owner, story):
    end_story(actor=gm, story=story, confirm_unplayed=True, fate="escaped", villain=WORD)
    assert told(owner)
    Pages(gm).act("undo", gm.campaign_id, event=story.events.get(kind="story.ended").seq)
    assert not told(owner)


def test_a_conflict_that_was_fought_keeps_its_words(gm, owner, play, storman):
    scene = add_scene(actor=gm, story=play.story, title=WORD)
    play.conflict = play_scene(
        actor=gm, story=play.story, scene=scene.pk, against=[Opposition(storman.pk, 1)]
    )
    play.stand(storman)
    play.resolve()
    Pages(gm).act("remove_scene", scene.pk)
    assert WORD in Pages(owner).read("chronicle", gm.campaign_id)


@pytest.mark.parametrize("undone", [False, True])
def test_a_step_of_the_doom_that_is_taken_back_is_secret_again(gm, owner, story, undone):
    edit_plot(actor=gm, story=story, doom_1="The wells go dry.", doom_2=f"{WORD} wakes.")
    pages = Pages(gm)
    pages.act("change_doom", story.pk, shown=1, filled=1)
    pages.act("change_doom", story.pk, filled=2)
    assert told(owner)
    if undone:
        pages.act("undo", gm.campaign_id, event=gm.campaign.events.latest("seq").seq)
    else:
        pages.act("change_doom", story.pk, filled=1)
    assert not told(owner)
    assert "The wells go dry." in Pages(owner).read("chronicle", gm.campaign_id)


@pytest.mark.parametrize(
    ("typed", "part"), [("secret", "secret"), ("doom_2", "doom"), ("villain", "villain")]
)
def test_typed_plot_that_is_rolled_over_stays_in_the_gms_log(gm, owner, draft, typed, part):
    Pages(gm).act("edit_plot", draft.pk, roll=part, **{typed: WORD})
    assert getattr(draft.plot, typed) != WORD
    assert WORD in Pages(gm).read("log", gm.campaign_id)
    assert not told(owner)


@pytest.mark.parametrize("act", ["edit_message", "remove_message", "remove_recollection"])
def test_words_that_the_gm_takes_away_go_back_to_their_author(gm, owner, other, act):
    row = (post_message if "message" in act else add_recollection)(actor=owner, text=WORD)
    Pages(gm).act(act, row.pk, text="Hush.")
    assert WORD in Pages(owner).read("log", gm.campaign_id)
    assert not told(other)
    assert not told(gm)


def test_a_villain_who_is_named_needs_a_fate(gm, story):
    sent = {"was_villain": "The Abbot", "confirm_unplayed": 1, "fate": ""}
    refused = Pages(gm).act("end_story", story.pk, villain=WORD, **sent)
    assert "Say what became of the villain" in refused.text
    assert Pages(gm).act("end_story", story.pk, villain="The Abbot", **sent).status_code < 300


def test_showing_an_entry_reveals_it_only_if_the_button_said_so(gm):
    entry = write_entry(actor=gm, name="Old Tom")
    assert 'name="reveal"' not in Pages(gm).read("entry", entry.pk)
    edit_entry(actor=gm, entry=entry, secrecy="gm")
    assert 'name="reveal"' in Pages(gm).read("entry", entry.pk)


def test_two_who_rename_a_campaign_or_a_clock_are_told_of_the_clash(gm, campaign):
    clock, api = add_clock(actor=gm, name="Tide"), Api(gm)
    for path, was in [
        (f"campaigns/{campaign.pk}/", campaign.name),
        (f"clocks/{clock.pk}/", "Tide"),
    ]:
        api.patch(path, name="Theirs")
        assert api.send("PATCH", path, {"name": "Mine", "base": {"name": was}}).status_code == 409
        assert api.patch(path, name=was, base={"name": was})["name"] == "Theirs"
    assert 'name="was_name"' in Pages(gm).read("campaign_keeping", campaign.pk)
    assert Pages(gm).act("rename_campaign", campaign.pk, name="B", was_name="A").status_code == 409


def test_the_gm_undoes_a_draw_out_of_turn_from_the_table(gm, play, conflict, storman, ysolde):
    play.draw(storman, "Dark Lore", 2)
    drew = gm.campaign.events.latest("seq")
    play.stand(ysolde)
    dialog = Pages(gm).read("acting_for", conflict.pk, character=storman.pk)
    assert f'name="event" value="{drew.seq}"' in dialog
