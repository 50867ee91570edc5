import json

import pytest

from campaigns.computer.commands.running import call_next, take_over
from campaigns.computer.commands.starting import begin
from campaigns.computer.commands.telling import ask
from campaigns.core.commands.campaigns import change_campaign
from campaigns.core.commands.undo import undo
from campaigns.models.plot import Plot
from campaigns.models.sealed import SealedDraft
from campaigns.stories.commands.casts import join_story
from campaigns.stories.commands.endings import abandon_story
from campaigns.table.commands import drawing, steps
from campaigns.table.queries.reckoning import reckoning
from heartbreaker.rules import planner
from heartbreaker.rules.computer_gm import Likelihood, answer
from tests.checks import race, refused
from tests.clients import Api, Pages
from tests.computer.playing import (
    PREMISE,
    framed,
    open_conflict_of,
    play_out,
    play_through,
    willing,
)
from tests.transfer.files import exported, imported


def narrations(story):
    return list(story.campaign.messages.filter(author=None).values_list("text", flat=True))


@pytest.fixture
def doomed(monkeypatch):
    monkeypatch.setattr(steps, "d6", lambda: 6)


def test_a_story_that_goes_well_plays_every_encounter_and_pays(gm, storman, ysolde, lucky):
    play_through(story := framed(storman, ysolde))
    storman.refresh_from_db()
    assert (story.status, storman.rewards) == ("ended", 4)
    assert not story.encounters.filter(played=False).exists()
    *scenes, ending = narrations(story)
    plot = Plot.objects.get()
    assert plot.secret in ending
    assert plot.secret in scenes[-2]
    assert (plot.fate, hasattr(story, "doom")) == ("defeated", False)
    assert story.scenes.first().clue in scenes[1]


def test_a_story_that_goes_badly_ticks_the_doom_and_is_abandoned(gm, storman, doomed):
    play_through(story := framed(storman), boxes={})
    storman.refresh_from_db()
    assert (story.status, storman.status, storman.rewards) == ("abandoned", "dead", 0)
    first, plot = story.scenes.first(), Plot.objects.get()
    assert first.loss in narrations(story)[1]
    assert first.clue not in "".join(narrations(story))
    assert story.events.filter(kind="clock.ticked").first().data["omen"] == plot.doom_1 != ""


def test_it_never_checks_a_last_box(storman, ysolde, doomed):
    story = framed(storman, ysolde, danger="deadly")
    while storman.status == "alive":
        call_next(actor=storman.owner, story=story)
        for contest in (conflict := open_conflict_of(story)).contests.all():
            Api(contest.character.owner).post(
                f"conflicts/{conflict.pk}/stand/", character=contest.character_id
            )
        storman.refresh_from_db()
    assert storman.status == "at_deaths_door"


def test_the_api_frames_and_runs_one(gm, owner, spectator, other, storman):
    api, frame = Api(owner), {"title": "Stairs", "premise": PREMISE, "characters": [storman.pk]}
    story = api.post(
        f"campaigns/{gm.campaign_id}/stories/", **frame, gm="computer", danger="gentle"
    )
    path = f"stories/{story['id']}/"
    assert (story["gm"], story["status"]) == ("computer", "draft")
    assert 0 < Api(gm).get(f"{path}forecast/")["any_death"] <= 0.05
    for outsider in (spectator, other):
        assert Api(outsider).refusal(f"{path}next/") == (403, "not_in_cast")
    assert api.post(f"{path}next/")["status"] == "running"
    assert api.refusal(f"{path}next/") == (409, "conflict_open")
    for act in ("draft/", "end/", "scenes/", "play-scene/"):
        assert Api(gm).refusal(path + act) == (403, "computers_story")


def test_two_who_call_at_once_get_one_scene(transactional_db, storman, ysolde):
    story = framed(storman, ysolde)
    callers = [(each.owner, type(story).objects.get()) for each in (storman, ysolde)]
    race(2, lambda number: call_next(actor=callers[number][0], story=callers[number][1]))
    assert (story.scenes.count(), story.conflicts.count()) == (1, 1)


def test_undo_and_another_call_bring_the_same_scene(gm, storman):
    call_next(actor=gm, story=(story := framed(storman)))
    play_out(open_conflict_of(story), willing(story))
    call_next(actor=gm, story=story)
    dealt, said = open_conflict_of(story).scene, narrations(story)
    undo(actor=gm)
    call_next(actor=gm, story=story)
    assert (open_conflict_of(story).scene, narrations(story)) == (dealt, said)


def test_an_undo_that_leaves_everyone_stopped_does_not_stick(gm, storman, ysolde, lucky):
    call_next(actor=gm, story=(story := framed(storman, ysolde)))
    while (conflict := open_conflict_of(story)).contests.count() < 2:
        play_out(conflict, {})
        call_next(actor=gm, story=story)
    at = {"actor": gm, "conflict": conflict}
    drawing.stand(**at, character=storman.pk)
    drawing.draw(**at, character=storman.pk, trait=storman.traits.first().pk)
    drawing.stand(**at, character=ysolde.pk)
    undo(actor=gm, seq=story.events.filter(kind="conflict.drew").last().seq)
    call_next(actor=gm, story=story)
    assert open_conflict_of(story) is None


def test_undoing_the_start_brings_the_same_story(gm, storman, lucky):
    call_next(actor=gm, story=(story := framed(storman)))
    dealt, secret = open_conflict_of(story).title, SealedDraft.objects.get().plot["secret"]
    undo(actor=gm)
    play_through(story)
    assert (story.conflicts.first().title, Plot.objects.get().secret) == (dealt, secret)


def test_a_frame_changed_before_the_start_is_drafted_again(gm, storman):
    story = framed(storman)
    Api(gm).patch(f"stories/{story.pk}/", premise="We must hold Gull Keep against Warlord Ulm.")
    call_next(actor=gm, story=story)
    assert Plot.objects.get().villain == "Warlord Ulm"


def test_a_latecomer_is_written_into_the_rest(gm, storman, bjorn, lucky):
    call_next(actor=storman.owner, story=(story := framed(storman)))
    secret = SealedDraft.objects.get().plot["secret"]
    join_story(actor=bjorn.owner, story=story, character=bjorn)
    play_out(open_conflict_of(story), {})
    play_through(story)
    assert not story.encounters.filter(played=False).exists()
    assert Plot.objects.get().secret == secret
    assert [scene.beat for scene in story.scenes.all()].index("climax") == story.scenes.count() - 1


def test_the_gm_who_takes_over_gets_the_whole_draft(gm, storman):
    call_next(actor=gm, story=(story := framed(storman)))
    sealed = SealedDraft.objects.get()
    take_over(actor=gm, story=story)
    scenes = Api(gm).every(f"stories/{story.pk}/scenes/")
    assert [each["title"] for each in scenes[1:]] == [s["fields"]["title"] for s in sealed.to_come]
    assert Api(gm).get(f"stories/{story.pk}/plot/")["secret"] == sealed.plot["secret"]
    with refused("not_computers"):
        call_next(actor=gm, story=story)


def test_an_imported_story_goes_on(gm, storman, lucky):
    call_next(actor=gm, story=(story := framed(storman)))
    play_out(open_conflict_of(story), {})
    host = imported(json.dumps(exported(gm)).encode())
    moved = host.campaign.stories.get()
    call_next(actor=host, story=moved)
    assert open_conflict_of(moved).scene.beat != "opening"


def test_it_rolls_its_own_dice_at_a_table_that_types_them(gm, storman):
    change_campaign(actor=gm, ruleset={"dice": "typed"})
    call_next(actor=gm, story=(story := framed(storman)))
    assert open_conflict_of(story).contests.get().dice.count() >= 2


def test_a_lone_player_takes_no_burden(gm, storman, lucky):
    play_through(story := framed(storman))
    [line] = reckoning(gm, story.conflicts.first().session)
    assert (line.in_hand, line.due) == (4, 0)


@pytest.mark.parametrize(
    ("likelihood", "middle"),
    [("unlikely", "no no no yes"), ("even", "no no yes yes"), ("likely", "no yes yes yes")],
)
def test_one_die_answers(likelihood, middle):
    answers = [answer(face, Likelihood(likelihood)) for face in range(1, 7)]
    assert answers == ["no, and", *middle.split(), "yes, and"]


def test_a_question_is_answered_in_the_feed(storman, doomed):
    call_next(actor=storman.owner, story=(story := framed(storman)))
    assert ask(actor=storman.owner, story=story, question="Is it *locked*?").answer == "yes, and"
    assert narrations(story)[-1].startswith("Olive asks: “Is it \\*locked\\*?” **Yes, and**")


@pytest.mark.parametrize("leave", [take_over, abandon_story])
def test_the_form_for_a_question_goes_with_its_link(gm, owner, storman, leave):
    """Unsent text is handed back only once its form has gone."""
    call_next(actor=owner, story=(story := framed(storman)))
    assert 'name="question"' in Pages(owner).read("question", story.pk)
    leave(actor=gm, story=story)
    assert 'name="question"' not in Pages(owner).read("question", story.pk)


def test_the_computer_takes_a_smaller_cast_than_a_person_may(storman, ysolde, monkeypatch):
    story = framed(storman)
    monkeypatch.setattr(planner, "MAX_FOR_COMPUTER", story.encounters.count())
    with refused("too_many"):
        framed(storman, ysolde)
    with refused("too_many"):
        join_story(actor=ysolde.owner, story=story, character=ysolde)


def test_beginning_with_nobody_says_so(owner):
    with refused("required"):
        begin(actor=owner, title="The Stair", premise=PREMISE, danger="fair")


def test_playing_at_once_warns_of_what_a_sheet_leaves_out(owner):
    sheet = "Ash\nKnowledge: Rivers [ ][ ]\nLife [ ][ ][ ]\nNotes: owes the abbot 40 crowns"
    story = Api(owner).post("play/", sheet=sheet, title="Debts")
    (warning,) = story["warnings"]
    assert "left out" in warning
