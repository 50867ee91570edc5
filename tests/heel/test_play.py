"""From the deal to the end. The rules have tests of their own: these are of what is stored."""

from random import Random

import pytest
from django.db import connection

from campaigns.core.commands.undo import undo
from campaigns.core.queries.events import events_about, returned_to
from campaigns.heel.commands import play, storing
from campaigns.heel.commands.narration import narrate
from campaigns.heel.commands.slips import SlipEdit, fill_slips, write_slips
from campaigns.heel.commands.starting import rematch
from campaigns.heel.queries.details import game_for, game_log
from campaigns.heel.queries.shapes import HeelTokens
from campaigns.models.authorship import Authorship
from campaigns.models.heel import Episode, Heel, Note
from campaigns.models.session import Holding
from characters.queries.values import sheet_of
from tests.checks import race, refused
from tests.clients import Api
from tests.heel.games import THINGS, move, play_until, rig, seated, started


@pytest.fixture
def game(monkeypatch, owner, other, storman):
    rig(monkeypatch)
    return seated(owner, other, character=storman)


def test_the_tokens_are_held_as_stones_are(game, owner, other):
    assert play_until("battle", game, owner, other).tokens == HeelTokens(hero=13, villain=2)
    held = Holding.objects.values_list("seat__role", "kind", "count")
    assert sorted(held) == [("hero", "token", 13), ("villain", "token", 2)]


def test_the_result_enters_the_log_and_changes_no_sheet(game, owner, other, gm, storman):
    before = sheet_of(storman)
    play_until("over", game, owner, other)
    assert [event.text for event in events_about(gm, storman)] == [
        "Starling defeated The Auditor in Achilles’ Heel. "
        "The hero’s weaknesses were “a goose with a grudge” and “a very small horse”."
    ]
    storman.refresh_from_db()
    assert sheet_of(storman) == before
    with refused("not_undoable"):
        undo(actor=gm, seq=game_log(gm, game).last().seq)


def test_not_even_the_gm_moves_for_a_player(game, owner, other, gm):
    play_until("draw", game, owner, other)
    for command in (play.draw, play.concede):
        with refused("not_seated"):
            command(actor=gm, game=game)
    with refused("not_your_role"):
        play.draw(actor=owner, game=game)
    with refused("not_your_role"):
        play.concede(actor=owner, game=game, role="villain")


def test_tabs_that_race_deal_once_and_draw_once(transactional_db, owner, other):
    game = seated(owner, other)
    for command in (play.deal, play.draw):
        results = race(4, lambda _, run=command: run(actor=other, game=Heel(pk=game.pk)))
        assert results.count(None) == 1
    assert (Note.objects.count(), Episode.objects.count()) == (8, 1)


def test_a_move_meant_for_an_earlier_step_is_refused(monkeypatch, owner):
    rig(monkeypatch)
    game = started(owner, mode="one_device")
    step = play_until("battle", game, owner, owner).step
    play.strike(actor=owner, game=game, step=step)
    with refused("moved_on"):
        play.strike(actor=owner, game=game, step=step)


def test_narration_comes_with_a_move_or_afterwards(game, owner, other):
    play.deal(actor=owner, game=game, text="Midnight.")
    play.draw(actor=other, game=game, text="Two doors.")
    play.stake(actor=other, game=game, tokens=[1, 0], text="Choose!")
    play.pick(actor=owner, game=game, slip=1, text="Left.")
    play_until("over", game, owner, other)
    narrate(actor=owner, game=game, part="outcome", number=1, text="Easy.")
    narrate(actor=other, game=game, part="opening", text="")
    seen = game_for(other, game)
    first = seen.episodes[0]
    assert (first.scenario, first.choice, first.outcome) == (
        "Two doors.\nChoose!",
        "Left.",
        "Easy.",
    )
    assert seen.opening == ""


def test_a_move_with_too_much_text_is_not_made(game, owner, other):
    play_until("draw", game, owner, other)
    with refused("too_long"):
        play.draw(actor=other, game=game, text="x" * 4001)
    assert game_for(other, game).phase == "draw"


@pytest.mark.parametrize(("end", "winner"), [(play.concede, "villain"), (play.abandon, None)])
def test_ending_early_shows_everything(game, owner, other, spectator, end, winner):
    play_until("pick", game, owner, other)
    end(actor=owner, game=game)
    seen = game_for(spectator, game)
    assert (seen.ended, seen.winner, seen.weaknesses) == (True, winner, (9, 10))
    with refused("game_over"):
        play.pick(actor=owner, game=game, slip=1)


def test_on_one_device_conceding_needs_a_role(owner):
    game = started(owner, mode="one_device")
    play.deal(actor=owner, game=game)
    with refused("required"):
        play.concede(actor=owner, game=game)
    play.concede(actor=owner, game=game, role="villain")
    assert game_for(owner, game).winner == "hero"


@pytest.mark.parametrize("role", ["hero", "villain"])
@pytest.mark.parametrize(("level", "slips_return"), [("easy", True), ("hard", False)])
def test_the_computer_never_keeps_a_player_waiting_and_tells_its_parts(
    monkeypatch, owner, role, level, slips_return
):
    monkeypatch.setattr(storing, "chance", Random(3))
    game = started(owner, role=role, mode="computer", level=level, slips_return=slips_return)
    move(game, owner, owner)
    while not (seen := game_for(owner, game)).ended:
        assert seen.my_turn
        assert seen.bank + seen.tokens.hero + seen.tokens.villain + len(seen.strikes) == 15
        move(game, owner, owner)
    told = [("villain", episode.scenario) for episode in seen.episodes]
    told += [(episode.narrator, episode.outcome) for episode in seen.episodes]
    told += [(strike.striker, strike.text) for strike in seen.strikes] + [
        (seen.winner, seen.ending)
    ]
    assert all(bool(text) == (teller != role) for teller, text in told)
    lines = [text for _, text in told if text]
    assert len(set(lines)) == len(lines)
    assert seen.setting


def test_a_game_copied_without_its_notes_plays_on(monkeypatch, game, owner, other):
    play_until("draw", game, owner, other, episode=3)
    Note.objects.all().delete()
    monkeypatch.setattr(storing, "chance", Random(3))
    for _ in range(2):
        storing.deal_missing_notes(owner.campaign)
    weaknesses = play_until("over", game, owner, other).weaknesses
    assert (len(weaknesses), 9 in weaknesses, 1 in weaknesses) == (2, True, False)


@pytest.mark.parametrize("moved", [False, True])
def test_an_opening_that_the_other_player_writes_over_goes_back(owner, other, moved):
    game = seated(owner, other)
    play.deal(actor=owner, game=game, text="It was raining frogs.")
    if moved:
        Authorship.objects.all().delete()
    Api(other).post(f"heel/{game.pk}/narrate/", part="opening", text="A dry night.")
    assert "It was raining frogs." in "".join(returned_to(owner, 5))
    Api(owner).post(f"heel/{game.pk}/narrate/", part="opening", text="")
    assert "A dry night." in "".join(returned_to(other, 5))


@pytest.mark.parametrize("since", ["a move", "a rematch"])
def test_a_slip_goes_back_to_whoever_last_wrote_it(owner, other, since):
    game = seated(owner, other, slips=["Frogs", *THINGS[1:]])
    write_slips(actor=other, game=game, edits=[SlipEdit(2, "Fog"), SlipEdit(3, "")])
    fill_slips(actor=other, game=game)
    if since == "a move":
        Authorship.objects.all().delete()
    else:
        play.abandon(actor=owner, game=game)
        game = rematch(actor=other, game=game)
    write_slips(actor=other, game=game, edits=[SlipEdit(1, "Hail")])
    write_slips(actor=owner, game=game, edits=[SlipEdit(2, "Sleet"), SlipEdit(3, "Snow")])
    said = [[line.split(": ")[-1] for line in returned_to(who, 5)] for who in (owner, other)]
    assert said == [["Frogs", THINGS[2], THINGS[1]], ["Fog"]]


def test_the_computers_setting_can_be_written_over(owner):
    game = started(owner, mode="computer")
    assert play_until("battle", game, owner, owner).setting
    narrate(actor=owner, game=game, part="setting", text="A barn.")
    connection.check_constraints()
    assert game_for(owner, game).setting == "A barn."
