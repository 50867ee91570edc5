import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.urls import reverse

from campaigns.computer.commands.running import call_next, frame_for_computer, take_over
from campaigns.core.commands.undo import undo
from campaigns.core.queries.events import events, returned_to
from campaigns.journal.commands.entries import write_entry
from campaigns.models.plot import Plot
from campaigns.models.sealed import SealedDraft
from campaigns.models.story import Scene
from campaigns.stories.commands.encounters import prepare_encounter
from campaigns.stories.commands.endings import abandon_story, end_story
from campaigns.stories.commands.plots import edit_plot
from campaigns.stories.commands.prompts import add_prompt
from campaigns.stories.commands.scenes import add_scene, edit_scene, reveal_scene
from campaigns.table.commands import resolving
from campaigns.table.commands.drawing import stand
from heartbreaker.rules.sheet import Category
from tests.clients import Api, Pages
from tests.computer.playing import framed, open_conflict_of, play_out, play_through, willing
from tests.factories import MemberFactory
from tests.routes.walking import WAYS, path_to
from tests.transfer.files import exported, imported


def test_nobody_can_read_what_is_sealed_the_gm_included(world):
    gm = world.gm
    resolving.void_conflict(actor=gm, conflict=world.conflict)
    Api(gm).post(f"stories/{world.story.pk}/abandon/")
    call_next(actor=gm, story=(story := framed(world.storman, world.ysolde)))
    sealed = SealedDraft.objects.get()
    unread = [sealed.plot["secret"], sealed.plot["doom_1"], *sealed.dealt.popitem()[1].values()]
    for scene in sealed.to_come:
        unread += [scene["fields"][name] for name in ("notes", *Scene.SECRET)]
        unread += [prep["notes"] for prep in scene["encounters"].values()]
    # Words that no page escapes or rewraps.
    phrases = {" ".join(words) for text in unread for words in _runs(text.split())}
    known = f"{story.premise} {story.scenes.get().notes} {story.scenes.get().stakes}"
    rows = {"Story": story, "Scene": story.scenes.get(), "Conflict": story.conflicts.get()}
    rows["Encounter"] = story.encounters.filter(scene=None).first()
    heard, pages, api = "", Pages(gm), Api(gm).client
    for way in (way for way in WAYS if way.method == "GET" and way.on):
        if way.on.__name__ in (*rows, "Campaign"):
            reply = (api if way.is_api else pages).get(
                path_to(way, world, rows.get(way.on.__name__))
            )
            assert reply.status_code < 500, way
            heard += _text(reply.getvalue())
    # The campaign's earlier stories were drafted from the same book.
    earlier = " ".join(map(str, Scene.objects.exclude(story=story).values()))
    earlier += " ".join(map(str, story.campaign.characters.values_list("encounters__notes")))
    assert len(phrases) > 50
    assert story.scenes.get().title in heard
    assert {each for each in phrases if each in heard and each not in known + earlier} == set()


def test_the_gm_neither_moves_the_computers_doom_nor_finds_its_plot_in_the_vault(gm, storman, dice):
    dice.extend([6] * 9)
    call_next(actor=gm, story=(story := framed(storman)))
    play_out(open_conflict_of(story), {})
    Plot.objects.update(prize="Zyzzyva")
    for route in ("change_clock", "remove_clock"):
        assert Pages(gm).act(route, story.campaign.clocks.get().pk, filled=2).status_code == 403
    vault = Pages(gm).get(reverse("export_vault", args=[gm.campaign_id]))
    assert "Zyzzyva" not in _text(vault.getvalue())


def test_what_an_undone_act_told_is_sealed_again(gm, storman, lucky):
    play_through(story := framed(storman))
    sealed, climax = SealedDraft.objects.get(), story.scenes.last()

    def known(text):
        said = Api(gm).get(f"campaigns/{gm.campaign_id}/messages/")
        return json.dumps(text)[1:-1] in json.dumps([exported(gm), said])

    assert known(climax.secrets)
    assert known(sealed.plot["aim"])
    undo(actor=gm)
    assert not known(climax.secrets)
    assert not known(sealed.plot["aim"])
    assert known(climax.won)
    undo(actor=gm)
    assert not known(climax.won)
    assert known(story.scenes.first().clue)


def test_a_step_of_the_doom_is_secret_again_once_its_scene_is_undone(gm, owner, storman, dice):
    dice.extend([6] * 9)
    call_next(actor=gm, story=(story := framed(storman)))
    play_out(open_conflict_of(story), {})
    step = json.dumps(SealedDraft.objects.get().plot["doom_1"])[1:-1]
    assert step in json.dumps(exported(owner))
    undo(actor=gm)
    assert [step in json.dumps(exported(who)) for who in (owner, gm)] == [False, False]


def test_the_computer_tells_none_of_the_human_gms_secrets(gm, owner, story, storman, dice):
    edit_plot(actor=gm, story=story, villain="Zyzzyva")
    for category in Category:
        add_prompt(actor=gm, category=category, title="Quokkish", text="Quokkish {trait}")
    end_story(actor=gm, story=story, confirm_unplayed=True, fate="escaped", villain="The Mask")
    dice.extend([6] * 200)
    play_through(framed(storman, premise="We go down into the dark."), {})
    told = json.dumps(exported(owner))
    assert [word for word in ("Zyzzyva", "Quokkish") if word in told] == []
    assert Plot.objects.last().villain == "the Mask"


def test_prep_that_the_computer_showed_does_not_follow_a_new_plot(gm, owner, storman, lucky):
    call_next(actor=gm, story=(story := framed(storman)))
    while not story.scenes.filter(beat="climax").exists():
        play_out(open_conflict_of(story), {})
        call_next(actor=gm, story=story)
    undo(actor=gm)
    take_over(actor=gm, story=story)
    edit_plot(actor=gm, story=story, villain="Zyzzyva", servants="Zyzzyva")
    assert "Zyzzyva" not in json.dumps(exported(owner))


def _runs(words):
    runs = (words[at : at + 7] for at in range(len(words) - 6))
    return (run for run in runs if all(word.isalpha() for word in run))


def _text(content):
    if content.startswith(b"PK"):
        files = ZipFile(BytesIO(content))
        content = b"".join(map(files.read, files.namelist()))
    return content.decode(errors="ignore")


def test_the_journal_does_not_tell_the_gm_who_the_computers_villain_is(gm, storman):
    story = framed(storman)
    entry = write_entry(actor=gm, name=story.plot.villain, kind="person")
    assert Api(gm).get(f"entries/{entry.pk}/appearances/")["results"] == []
    take_over(actor=gm, story=story)
    assert len(Api(gm).get(f"entries/{entry.pk}/appearances/")["results"]) == 1


def test_a_sequel_names_no_villain_whom_the_gm_has_typed_in_since(gm, owner, storman, lucky):
    play_through(story := framed(storman))
    Plot.objects.update(fate=Plot.Fate.ESCAPED)
    edit_plot(actor=gm, story=story, villain="Lord Ashby", place="Ashby Hall")
    assert "Ashby" not in Pages(owner).read("play_here", gm.campaign_id)


def test_an_ending_that_is_undone_leaves_its_villain_no_fate(gm, owner, storman, lucky):
    play_through(story := framed(storman))
    undo(actor=gm)
    abandon_story(actor=gm, story=story)
    assert Plot.objects.get(story=story).fate == Plot.Fate.UNKNOWN


def test_sealing_a_story_again_gives_the_gm_back_their_words(gm, owner, storman, lucky):
    play_through(story := framed(storman))
    edit_plot(actor=gm, story=story, aim="To rule the marsh.")
    edit_scene(actor=gm, scene=story.scenes.first(), secrets="A troll.")
    undo(actor=gm)
    assert all(words in str(returned_to(gm, 5)) for words in ("rule the marsh", "A troll."))


def test_and_their_prep_for_what_the_computer_has_yet_to_deal(gm, storman):
    call_next(actor=gm, story=(story := framed(storman)))
    abandon_story(actor=gm, story=story)
    prepare_encounter(actor=gm, encounter=story.encounters.filter(scene=None)[0], notes="A troll.")
    add_scene(actor=gm, story=story, notes="A ford.")
    undo(actor=gm)
    assert all(words in str(returned_to(gm, 5)) for words in ("A troll.", "A ford."))


def test_the_computer_tells_nothing_that_the_gm_wrote_while_its_story_was_over(gm, owner, storman):
    call_next(actor=gm, story=(story := framed(storman)))
    play_out(open_conflict_of(story), willing(story))
    abandon_story(actor=gm, story=story)
    villain, to_come = Plot.objects.get(story=story).villain, story.encounters.filter(scene=None)
    edit_plot(actor=gm, story=story, villain="Lord Zyzzyva", place="Zyzzyva Hall")
    add_scene(actor=gm, story=story, notes="Zyzzyva waits.", encounters=[to_come[0].pk])
    undo(actor=gm)
    assert Plot.objects.get(story=story).villain == villain
    assert all(words in str(returned_to(gm, 5)) for words in ("Lord Zyzzyva", "Zyzzyva waits."))
    play_through(story)
    assert "Zyzzyva" not in json.dumps(exported(owner))


@pytest.mark.parametrize("exporter", ["gm", "owner"])
def test_nor_in_a_story_that_was_imported(request, exporter, gm, storman, lucky):
    call_next(actor=gm, story=framed(storman))
    host = imported(json.dumps(exported(request.getfixturevalue(exporter))).encode())
    abandon_story(actor=host, story=(story := host.campaign.stories.get()))
    edit_plot(actor=host, story=story, villain="Lord Zyzzyva", secret="Zyzzyva lives.")
    edit_scene(actor=host, scene=story.scenes.get(), clue="Zyzzyva waits.")
    undo(actor=host)
    stand(actor=host, conflict=open_conflict_of(story), character=host.campaign.characters.get().pk)
    call_next(actor=host, story=story)
    assert "Zyzzyva" not in json.dumps(exported(MemberFactory(campaign=host.campaign)))
    assert all(words in str(returned_to(host, 5)) for words in ("Lord Zyzzyva", "Zyzzyva waits."))


def test_the_gms_notes_come_back_when_the_computer_plots_anew(gm, storman):
    abandon_story(actor=gm, story=(story := framed(storman)))
    edit_plot(actor=gm, story=story, notes="Zyzzyva waits.")
    undo(actor=gm)
    Api(gm).patch(f"stories/{story.pk}/", premise="A bell rings.")
    call_next(actor=gm, story=story)
    assert "Zyzzyva waits." in str(returned_to(gm, 5))


def test_nor_their_prep_when_it_drafts_again(gm, owner, storman, ysolde):
    call_next(actor=gm, story=(story := framed(storman, ysolde)))
    play_out(open_conflict_of(story), willing(story))
    abandon_story(actor=gm, story=story)
    to_come = story.encounters.filter(scene=None, character=storman)
    prepare_encounter(actor=gm, encounter=to_come[0], notes="Zyzzyva")
    undo(actor=gm)
    SealedDraft.objects.update(to_come=[])  # As a change of cast has it.
    play_through(story)
    assert "Zyzzyva" not in json.dumps(exported(owner))


def test_a_framed_story_forgets_a_villain_whose_naming_was_undone(gm, owner, story, bjorn):
    ending = {"actor": gm, "story": story, "confirm_unplayed": True, "fate": "escaped"}
    end_story(**ending, villain="Zyzzyva")
    sequel = framed(bjorn, premise="We go down into the dark.")
    undo(actor=gm)
    end_story(**ending, villain="The Mask")
    play_through(sequel, {})
    assert "Zyzzyva" not in json.dumps(exported(owner))


def test_an_undone_first_scene_goes_with_the_name_that_it_was_drafted_for(gm, owner, story, bjorn):
    ending = {"actor": gm, "story": story, "confirm_unplayed": True, "fate": "escaped"}
    end_story(**ending, villain="Zyzzyva")
    call_next(actor=bjorn.owner, story=(sequel := framed(bjorn)))
    sequel.scenes.update(notes="Zyzzyva waits.")
    undo(actor=gm)
    undo(actor=gm)
    end_story(**ending, villain="The Mask")
    sequel.refresh_from_db()
    play_through(sequel, {})
    assert "Zyzzyva waits" not in json.dumps(exported(owner))


def test_an_undone_first_scene_leaves_the_log_when_it_is_hidden(gm, owner, storman):
    story = frame_for_computer(actor=owner, title="The bell", characters=[storman.pk])
    call_next(actor=owner, story=story)
    scene = story.scenes.get()
    undo(actor=gm)
    take_over(actor=gm, story=story)
    reveal_scene(actor=gm, scene=scene, revealed=False)
    assert not [line for line in events(owner) if scene.title in line.text]
