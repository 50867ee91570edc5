import pytest

from campaigns.clocks import commands
from campaigns.core.act import acting_in
from campaigns.core.commands.undo import undo
from campaigns.core.hiding import ends_access
from campaigns.core.queries.events import events
from campaigns.models.plot import Plot
from tests.checks import refused
from tests.clients import Api, Pages

OMENS = ["The water rises.", "A barrow opens.", "The kings march."]


@pytest.fixture
def doomed(story):
    Plot.objects.update_or_create(
        story=story, defaults={f"doom_{n}": o for n, o in enumerate(OMENS, 1)}
    )
    return story


def seen_by(member):
    clocks = Api(member).get(f"campaigns/{member.campaign_id}/clocks/")["results"]
    return [(clock["name"], clock["filled"], clock["omens"]) for clock in clocks]


def log_of(member):
    return " ".join(f"{event.text} {event.data}" for event in events(member))


def test_the_table_learns_only_the_steps_of_a_shown_doom_that_have_come(gm, owner, doomed):
    assert (seen_by(gm), seen_by(owner)) == ([("Doom", 0, OMENS)], [])
    for filled in (2, 0):
        Pages(gm).act("change_doom", doomed.pk, filled=filled)
    assert seen_by(owner) == []
    Api(gm).patch(f"stories/{doomed.pk}/doom/", shown=True, filled=1)
    assert seen_by(owner) == [("Doom", 1, OMENS[:1])]
    everything = log_of(owner) + Pages(owner).read("clocks", gm.campaign_id)
    assert [omen in everything for omen in OMENS] == [True, False, False]
    assert events(owner).last().text == "The doom draws nearer. The water rises."


def test_two_taps_tick_once_and_an_undo_takes_back_only_the_tick(gm, doomed):
    for _ in range(2):
        Pages(gm).act("change_doom", doomed.pk, filled=1, shown=1)
    assert events(gm).filter(kind="clock.ticked").count() == 1
    undo(actor=gm)
    doomed.refresh_from_db()
    assert (doomed.doom.filled, doomed.doom.shown) == (0, True)


def test_a_clock_that_is_hidden_again_leaves_the_log_and_one_put_away_does_not(gm, owner):
    for name in ("Betrayal", "Alarm"):
        Pages(gm).act("add_clock", gm.campaign_id, name=name, size=2, shown="on")
    betrayal, alarm = gm.campaign.clocks.all()
    Api(gm).patch(f"clocks/{betrayal.pk}/", shown=False)
    Api(gm).patch(f"clocks/{alarm.pk}/", filled=2)
    assert seen_by(owner) == [("Alarm", 2, [])]
    Api(gm).delete(f"clocks/{alarm.pk}/")
    assert "Betrayal" not in log_of(owner)
    assert "Time has run out: “Alarm”." in log_of(owner)


def test_the_computer_ticks_the_doom_no_further_than_its_end(owner, doomed):
    for _ in range(4):
        with acting_in(owner.campaign):
            commands.advance_doom(doomed)
    assert seen_by(owner) == [("Doom", 3, OMENS)]


def test_limits(gm, draft, monkeypatch):
    clock = commands.add_clock(actor=gm, name="Tide")
    for filled in (-1, 5):
        with refused("out_of_range"):
            commands.change_clock(actor=gm, clock=clock, filled=filled)
    with refused("out_of_range"):
        commands.add_clock(actor=gm, name="Ages", size=13)
    with refused("not_running"):
        commands.change_doom(actor=gm, story=draft, filled=1)
    monkeypatch.setattr(commands, "MAX_CLOCKS", 1)
    with refused("too_many"):
        commands.add_clock(actor=gm, name="Another")


def test_open_screens_lose_a_step_that_came_in_secret_and_is_undone_in_sight(gm, doomed):
    commands.change_doom(actor=gm, story=doomed, filled=1)
    commands.change_doom(actor=gm, story=doomed, shown=True)
    assert ends_access(undo(actor=gm))


@pytest.mark.parametrize("reworded", [False, True])
def test_undoing_a_step_back_shows_only_words_that_were_told(gm, owner, doomed, reworded):
    for change in ({"shown": True}, {"filled": 1}, {"filled": 0}):
        commands.change_doom(actor=gm, story=doomed, **change)
    if reworded:
        Plot.objects.update(doom_1="The miller did it.")
        with refused("cannot_undo"):
            undo(actor=gm)
    else:
        undo(actor=gm)
    assert seen_by(owner) == [("Doom", 0, []) if reworded else ("Doom", 1, OMENS[:1])]


def test_undoing_a_secret_step_back_shows_nothing(gm, owner, doomed):
    for change in ({"filled": 1}, {"filled": 0}, {"shown": True}):
        commands.change_doom(actor=gm, story=doomed, **change)
    with refused("cannot_undo"):
        undo(actor=gm)
    assert seen_by(owner) == [("Doom", 0, [])]


def test_words_that_were_ticked_only_in_secret_do_not_come_back_with_a_step(gm, doomed):
    for change in ({"shown": True}, {"filled": 1}, {"filled": 0}, {"shown": False}):
        commands.change_doom(actor=gm, story=doomed, **change)
    Plot.objects.update(doom_1="The miller did it.")
    doomed.refresh_from_db()
    commands.change_doom(actor=gm, story=doomed, filled=1)
    undo(actor=gm)
    commands.change_doom(actor=gm, story=doomed, shown=True)
    with refused("cannot_undo"):
        undo(actor=gm)
