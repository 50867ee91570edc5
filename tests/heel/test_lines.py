"""Every turn comes with a line, and the final battle can tell itself."""

import pytest
from django.utils.html import escape

from campaigns.heel.commands import play, starting
from campaigns.heel.commands.narration import narrate
from campaigns.heel.commands.seating import rename_persona
from campaigns.heel.commands.starting import NewHeel, rematch, start_alone
from campaigns.heel.queries.details import game_for
from campaigns.heel.queries.lines import offers
from campaigns.joining.commands.accepting import accept_as_guest
from campaigns.models.heel import Heel
from tests.checks import refused
from tests.clients import Api, Pages
from tests.heel.games import THINGS, move, play_until, rig, seated, started

GOOSE = THINGS[8]
"""The weakness that the rigged game finds, in its second episode."""


@pytest.fixture
def game(monkeypatch, owner, other):
    rig(monkeypatch)
    return seated(owner, other)


def offered(viewer, game):
    return {(offer.part, offer.number): offer.lines for offer in offers(viewer, game)}


def test_each_turn_s_page_holds_a_line_that_the_game_has_not_heard(game, owner, other, spectator):
    play.deal(actor=owner, game=game)
    told = []
    while not (now := game_for(owner, game)).ended:
        mover = owner if now.turn == "hero" else other
        spot = {
            "stake": ("scenario", now.episode),
            "pick": ("choice", now.episode),
            "battle": ("strike", len(now.strikes) + 1),
        }.get(now.phase)
        lines = offered(mover, game).get(spot)
        if spot:
            assert f"{escape(lines[0])}</textarea>" in Pages(mover).read("heel_game", game.pk)
            assert not set(lines[:5]) & set(told)
        move(game, owner, other)
        if spot:
            narrate(actor=mover, game=game, part=spot[0], number=spot[1], text=lines[1])
            told.append(lines[1])
    assert len(set(told)) == len(told) == 15
    assert offers(spectator, game) == []
    untold = Api(owner).get(f"heel/{game.pk}/lines/")["offers"]
    assert {offer["part"] for offer in untold} == {"opening", "outcome", "setting", "ending"}


def test_blows_are_told_for_whoever_asks_and_use_only_a_weakness_that_was_found(game, owner, other):
    with refused("wrong_phase"):
        play.strike_the_rest(actor=other, game=game)
    play_until("battle", game, owner, other)
    early = Api(other).refusal(f"heel/{game.pk}/strike/", rest=True, text="Too soon.")
    assert early == (409, "not_your_turn")
    Pages(other).act("heel_strike", game.pk, rest="1")
    assert game_for(owner, game).strikes == ()
    assert "being told for you" in Pages(other).read("heel_game", game.pk)
    play.strike(actor=owner, game=game, text="Mine.")
    first, second = game_for(owner, game).strikes
    assert (first.text, GOOSE in second.text) == ("Mine.", True)
    assert game.session.events.filter(kind="heel.struck").latest("seq").actor is None
    ended = Api(owner).post(f"heel/{game.pk}/strike/", rest=True)
    blows = [strike["text"] for strike in ended["strikes"]]
    assert (ended["winner"], len(set(blows)), all(blows)) == ("hero", 5, True)
    assert [GOOSE in blow for blow in blows] == [False, True, True, False, False]
    assert THINGS[9] not in "".join(blows)


@pytest.mark.parametrize("mode", ["computer", "one_device"])
def test_one_tap_finishes_a_battle_that_waits_for_nobody_else(monkeypatch, owner, mode):
    rig(monkeypatch)
    game = started(owner, mode=mode)
    play_until("battle", game, owner, owner)
    play.strike_the_rest(actor=owner, game=game, text="First!")
    seen = game_for(owner, game)
    assert (seen.ended, seen.strikes[0].text) == (True, "First!")
    assert all(strike.text for strike in seen.strikes)


def test_the_speech_bubble_is_the_hero_s_to_reword(game, owner, other):
    play_until("draw", game, owner, other, episode=2)
    assert 'id="tell-choice-1"' not in Pages(other).read("heel_game", game.pk)
    Pages(owner).act("heel_narrate", game.pk, part="choice", number=1, text="Onward!", was_text="")
    page = Pages(owner).read("heel_game", game.pk)
    assert ("Reword the speech bubble" in page, page.count("Onward!</p>")) == (True, 1)


def test_two_settings_clash(game, owner, other):
    play_until("battle", game, owner, other)
    Pages(other).act("heel_narrate", game.pk, part="setting", text="a barge", was_text="")
    mine = {"part": "setting", "text": "the Moon"}
    clash = Pages(owner).act("heel_narrate", game.pk, **mine, was_text="")
    assert (clash.status_code, game_for(owner, game).setting) == (409, "a barge")
    address, mine = f"heel/{game.pk}/narrate/", mine | {"base": {"text": ""}}
    settle = Api(owner).send("POST", address, mine).json()["choices"]["mine"]
    assert Api(owner).post(address, **mine, settle=settle)["setting"] == "the Moon"


def test_a_guest_goes_by_the_persona_that_they_play_now(owner):
    host, game = start_alone(user=owner.user, new=NewHeel("hero", "Starling", THINGS))
    user = accept_as_guest(code=game_for(host, game).invite_code, persona="The Auditor")
    guest = host.campaign.members.get(user=user)
    play.abandon(actor=host, game=game)
    again = rematch(actor=host, game=game)
    assert game_for(host, again).hero.name == "Starling"
    rename_persona(actor=guest, game=again, role="hero", persona="Wren")
    rename_persona(actor=host, game=again, role="villain", persona="Gloom")
    for member in (host, guest):
        page = Pages(member).read("heel_game", again.pk)
        assert ("The Auditor" in page, "Starling" in page) == (False, False)
    assert game_for(guest, again).villain.name == host.name


def test_games_are_limited_for_a_person_and_for_a_campaign(monkeypatch, owner):
    monkeypatch.setattr(starting, "MAX_GAMES", 1)
    new = NewHeel("hero", "Starling", mode="one_device")
    started(owner)
    host, game = start_alone(user=owner.user, new=new)
    play.abandon(actor=host, game=game)
    for another in (
        lambda: start_alone(user=owner.user, new=new),
        lambda: rematch(actor=host, game=game),
        lambda: started(owner),
    ):
        with refused("too_many"):
            another()
    assert (Heel.objects.count(), owner.user.memberships.count()) == (2, 2)


def test_a_setting_can_be_broken_into_paragraphs(game, owner, other):
    play_until("battle", game, owner, other)
    for was, text in (("", "A mill. Night."), ("A mill. Night.", "A mill.\n\nNight.")):
        Pages(owner).act("heel_narrate", game.pk, part="setting", text=text, was_text=was)
        assert game_for(owner, game).setting == text
