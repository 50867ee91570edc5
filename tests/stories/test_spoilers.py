"""Prep that the table has not earned stays untold, whatever the GM does to it meanwhile."""

import pytest

from campaigns.clocks.commands import change_doom
from campaigns.clocks.queries import doom_for
from campaigns.core.commands.members import change_member
from campaigns.core.queries.events import returned_to
from campaigns.journal.commands.entries import write_entry
from campaigns.models.campaign import Role
from campaigns.models.journal import EntryKind, Secrecy
from campaigns.stories.commands import scenes
from campaigns.stories.commands.drafts import draft_story
from campaigns.stories.commands.endings import abandon_story, end_story
from campaigns.stories.commands.plots import edit_plot, roll_plot
from campaigns.stories.commands.removals import restore_scene
from campaigns.stories.queries.plots import plot_of, plot_view, plotter_for, seed_for
from campaigns.stories.queries.removals import removed_scenes
from tests.chronicle.test_book import tale
from tests.clients import Pages
from tests.factories import MemberFactory
from tests.transfer.files import exported, imported


def win(play, who, **where):
    play.open({who: [1]}, **where)
    play.stand(who)
    play.resolve()


@pytest.mark.parametrize(
    ("then", "told"),
    [("win", True), ("go on", True), ("end", True), ("go back", False), ("abandon", False)],
)
def test_a_scene_keeps_its_clue_until_it_is_over(play, gm, owner, storman, ysolde, then, told):
    story = play.story
    first, second = (who.encounters.first().pk for who in (storman, ysolde))
    before, scene, after = (
        scenes.add_scene(actor=gm, story=story, **words)
        for words in ({}, {"encounters": [first, second], "clue": "CLUE", "won": "WON"}, {})
    )
    for each in (before, scene):
        scenes.reveal_scene(actor=gm, scene=each)
    win(play, storman, encounters=[first])
    win(play, ysolde, scene=after.pk)
    assert not {"CLUE", "WON"} & set(tale(owner).split())
    {
        "win": lambda: win(play, ysolde, encounters=[second]),
        "go on": lambda: scenes.reveal_scene(actor=gm, scene=after),
        "end": lambda: end_story(actor=gm, story=story, confirm_unplayed=True),
        "go back": lambda: win(play, ysolde, scene=before.pk),
        "abandon": lambda: abandon_story(actor=gm, story=story),
    }[then]()
    assert ("CLUE" in tale(owner), "WON" in tale(owner)) == (told, told)


def test_a_scene_that_is_shown_late_has_not_been_passed(play, gm, owner, storman, ysolde):
    first, second = (who.encounters.first().pk for who in (storman, ysolde))
    scene = scenes.add_scene(actor=gm, story=play.story, encounters=[first, second], clue="CLUE")
    after = scenes.add_scene(actor=gm, story=play.story)
    win(play, storman, encounters=[first])
    scenes.reveal_scene(actor=gm, scene=after)
    win(play, ysolde, scene=after.pk)
    scenes.reveal_scene(actor=gm, scene=scene)
    assert "CLUE" not in tale(owner)
    win(play, ysolde, encounters=[second])
    assert "CLUE" in tale(owner)


def test_a_clue_that_quotes_the_secret_is_never_told(play, gm, owner, storman):
    story = play.story
    edit_plot(actor=gm, story=story, secret="The *butler* did ti.")
    draft_story(actor=gm, story=story, scenes=4, seed=1)
    scene = story.scenes.get(clue__contains="butler")
    scene.encounters.update(played=True)
    scenes.reveal_scene(actor=gm, scene=scene)
    win(play, storman, scene=scene.pk)
    assert "butler" not in tale(owner)
    edit_plot(actor=gm, story=story, secret="The butler did it.")
    assert "butler" not in tale(owner)


def test_a_typed_clue_that_quoted_the_secret_stays_untold(play, gm, owner, storman):
    story, clue = play.story, "A note says: the butler did ti."
    edit_plot(actor=gm, story=story, secret="The butler did ti.")
    scene = scenes.add_scene(actor=gm, story=story, clue=clue)
    scenes.reveal_scene(actor=gm, scene=scene)
    win(play, storman, scene=scene.pk)
    edit_plot(actor=gm, story=story, secret="The butler did it.")
    scenes.edit_scene(actor=gm, scene=scene, title="The pantry", clue=clue)
    assert "butler" not in tale(owner)
    assert scene.clue == clue
    scenes.edit_scene(actor=gm, scene=scene, clue=f"Under the mat. {clue}")
    assert "butler" not in tale(owner)
    scenes.edit_scene(actor=gm, scene=scene, clue="A torn glove.")
    assert "A torn glove." in tale(owner)


@pytest.mark.parametrize("removed_first", [True, False])
def test_a_clue_that_is_brought_back_stays_untold(play, gm, owner, storman, removed_first):
    story = play.story
    edit_plot(actor=gm, story=story, secret="The butler did ti.")
    scene = scenes.add_scene(actor=gm, story=story, clue="A note says: the butler did ti.")
    steps = [
        lambda: edit_plot(actor=gm, story=story, secret="The butler did it."),
        lambda: scenes.remove_scene(actor=gm, scene=scene),
    ]
    for step in reversed(steps) if removed_first else steps:
        step()
    scene = restore_scene(actor=gm, story=story, event=removed_scenes(gm, story)[0].event)
    scenes.reveal_scene(actor=gm, scene=scene)
    win(play, storman, scene=scene.pk)
    assert "butler" not in tale(owner)


def test_a_revealed_scene_is_told_of_the_villain_whom_it_showed(play, gm, owner, storman):
    story = play.story
    draft_story(actor=gm, story=story, scenes=4, seed=1)
    climax = story.scenes.last()
    scenes.reveal_scene(actor=gm, scene=climax)
    edit_plot(actor=gm, story=story, villain="Lord Ashby")
    climax.encounters.update(played=True)
    win(play, storman, scene=climax.pk)
    assert "Ashby" not in tale(owner)


def test_a_step_of_the_doom_that_the_table_has_seen_changes_only_by_hand(gm, owner, story):
    edit_plot(actor=gm, story=story, aim="to rule", servants="masked men")
    change_doom(actor=gm, story=story, filled=1, shown=True)

    def omens():
        story.refresh_from_db()
        return doom_for(owner, story).omens

    seen = omens()
    assert "masked men" in seen[0]
    edit_plot(actor=gm, story=story, servants="queen’s guards", doom_1=seen[0])
    assert omens() == seen
    roll_plot(actor=gm, story=story, part="doom")
    assert omens() == seen
    edit_plot(actor=gm, story=story, doom_1="It rains.")
    assert omens() == ["It rains."]


def test_a_scene_that_is_brought_back_is_still_its_writers(gm, story):
    second, third = MemberFactory.create_batch(2, campaign=gm.campaign, role="gm")
    scene = scenes.add_scene(actor=gm, story=story, title="The ford", secrets="A troll.")
    scenes.remove_scene(actor=gm, scene=scene)
    scene = restore_scene(actor=second, story=story, event=removed_scenes(gm, story)[0].event)
    change_member(actor=gm, member=second, role=Role.PLAYER)
    scenes.edit_scene(actor=third, scene=scene, secrets="")
    assert ["troll" in str(returned_to(each, 5)) for each in (second, gm)] == [False, True]


def test_a_villain_whose_name_is_cleared_from_the_ending_is_not_named(gm, owner, story):
    edit_plot(actor=gm, story=story, villain="Lord Ashby")
    sent = {"was_villain": "Lord Ashby", "fate": "escaped", "confirm_unplayed": "on"}
    reply = Pages(gm).act("end_story", story.pk, villain="", **sent)
    assert "Ashby" not in tale(owner)
    assert "the table is to hear" in reply.text
    Pages(gm).act("end_story", story.pk, villain="the killer", **sent)
    assert "the killer" in tale(owner)


def test_a_clue_keeps_back_a_secret_that_was_only_suggested(play, gm, owner, storman):
    secret = plot_view(gm, play.story).secret
    scene = scenes.add_scene(actor=gm, story=play.story, clue=f"Zounds! {secret}")
    scenes.reveal_scene(actor=gm, scene=scene)
    win(play, storman, scene=scene.pk)
    assert "Zounds" not in tale(owner)


def test_a_players_copy_of_the_campaign_is_not_suggested_the_gms_plot(
    gm, owner, story, monkeypatch
):
    monkeypatch.setattr("campaigns.stories.queries.plots.seed_for", seed_for)
    suggested = plot_view(gm, story)
    draft_story(actor=gm, story=story)
    assert plot_of(gm, story)[1].secret == suggested.secret
    copies = [imported(exported(owner)) for _ in range(3)]
    plots = {plot_of(copy, copy.campaign.stories.get())[1] for copy in copies}
    assert plots != {plot_of(gm, story)[1]}


def test_a_step_that_the_table_can_read_is_not_suggested_again(gm, owner, story):
    edit_plot(actor=gm, story=story, aim="to rule", servants="queen’s guards", doom_1="It rains.")
    change_doom(actor=gm, story=story, filled=1, shown=True)
    assert Pages(gm).act("edit_plot", story.pk, doom_1="").status_code == 400
    assert plot_view(gm, story).doom_1 == "It rains."


def test_a_shared_plot_draws_on_no_entry_that_is_one_gms_alone(gm, story):
    for name, secrecy in (("Lord Ashby", Secrecy.OWN), ("Old Tom", Secrecy.GM)):
        write_entry(actor=gm, name=name, kind=EntryKind.PERSON, secrecy=secrecy)
    offers = plotter_for(gm, story).offers(plot_of(gm, story)[1], "villain")
    assert {"Lord Ashby", "Old Tom"}.intersection(offers) == {"Old Tom"}
