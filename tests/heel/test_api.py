"""Achilles' Heel through the API alone."""

import pytest

from tests.clients import Api
from tests.heel.games import DRAWS, THINGS, rig


@pytest.fixture
def hero(monkeypatch, owner):
    rig(monkeypatch)
    return Api(owner)


@pytest.fixture
def villain(outsider):
    return Api(outsider)


@pytest.fixture
def game(hero):
    return hero.post("heel/", role="hero", persona="Starling", slips=THINGS)


def test_a_whole_game(hero, villain, game):
    at = f"heel/{game['id']}/"
    assert villain.send("GET", at).status_code == 404
    joined = villain.post(f"invites/{game['invite_code']}/accept/", persona="The Auditor")
    assert (joined["id"], joined["role"]) == (game["id"], "villain")
    assert villain.post(at + "deal/")["noted"] == [5, 6, 7, 8]
    assert hero.get(at)["noted"] == [1, 2, 3, 4]

    for episode, drawn in enumerate(DRAWS, 1):
        now = villain.post(at + "draw/", text="Two doors!")
        assert (now["episode"], now["drawn"], now["weaknesses"]) == (episode, list(drawn), None)
        villain.post(at + "stake/", tokens=[episode - 1, 1])
        now = hero.post(at + "pick/", slip=drawn[0])
    assert (now["phase"], now["tokens"]) == ("battle", {"hero": 9, "villain": 6})

    villain.post(at + "narrate/", part="setting", text="a volcano")
    while not now["winner"]:
        now = {"hero": hero, "villain": villain}[now["turn"]].post(at + "strike/", text="Pow!")
    assert (now["winner"], now["tokens"]) == ("hero", {"hero": 2, "villain": 0})
    assert (now["weaknesses"], now["setting"]) == ([9, 10], "a volcano")
    assert hero.get("heel/")["results"] == [now]
    assert hero.get(at + "events/")["results"][-1]["kind"] == "heel.ended"
    assert [each["name"] for each in hero.get("campaigns/")["results"]] == ["The Salt Marches"]
    assert villain.post(at + "rematch/")["role"] == "hero"


def test_a_copied_link_does_not_hand_over_a_taken_seat(hero, villain, other, game):
    accept, third = f"invites/{game['invite_code']}/accept/", Api(other)
    assert hero.post(accept, persona="Myself")["roles"] == ["hero"]
    villain.post(accept, persona="The Auditor")
    assert third.refusal(accept, persona="Usurper") == (409, "seat_taken")
    assert third.send("GET", f"heel/{game['id']}/").status_code == 404
    assert villain.post(accept, persona="Again")["villain"]["persona"] == "The Auditor"


def test_whoever_came_to_watch_gets_no_seat_and_no_link(villain, game):
    seen = villain.post(f"invites/{game['watch_code']}/accept/")
    assert (seen["roles"], seen["invite_code"], seen["watch_code"]) == ([], None, None)
    assert villain.refusal(f"heel/{game['id']}/sit/", persona="V") == (403, "players_only")


def test_bad_moves_are_refused_by_cause(hero, villain, game):
    at = f"heel/{game['id']}/"
    villain.post(f"invites/{game['invite_code']}/accept/", persona="The Auditor")
    hero.post(at + "deal/")
    assert hero.refusal(at + "deal/") == (409, "already_dealt")
    assert hero.refusal(at + "draw/") == (403, "not_your_role")
    villain.post(at + "draw/")
    assert villain.refusal(at + "stake/", tokens=[1]) == (400, "two_piles")
    assert villain.refusal(at + "stake/", tokens=[2, -1]) == (400, "negative_stake")
    assert villain.refusal(at + "stake/", tokens=[1, 1]) == (409, "wrong_stake")
    villain.post(at + "stake/", tokens=[0, 1])
    assert hero.refusal(at + "pick/", slip=2) == (409, "slip_not_drawn")
    assert hero.refusal(at + "narrate/", part="strike", number=-1, text="?") == (409, "not_reached")
    assert hero.send("GET", at + "?seat=villain").status_code == 403


def test_a_retry_draws_once(hero):
    game = hero.post("heel/", role="villain", persona="V", slips=THINGS, mode="computer")
    at = f"heel/{game['id']}/"
    hero.post(at + "deal/")
    first, second = (hero.send("POST", at + "draw/", {}, key="once") for _ in range(2))
    assert (second.status_code, second.content) == (200, first.content)


def test_on_one_device_notes_are_shown_only_when_asked_for(hero):
    at = f"heel/{hero.post('heel/', role='hero', persona='H', mode='one_device')['id']}/"
    hero.post(at + "slips/", slips=[{"slip": 2, "text": "龍"}])
    assert hero.post(at + "fill/")["slips"][1]["text"] == "龍"
    assert hero.post(at + "deal/")["noted"] == []
    assert hero.get(at + "?seat=villain")["noted"] == [5, 6, 7, 8]


def test_an_interlude_is_for_its_campaign(hero, villain, other, campaign, storman):
    listed = f"campaigns/{campaign.pk}/heel/"
    game = hero.post(listed, role="hero", persona="", character=storman.pk)
    assert (game["hero"]["persona"], game["invite_code"]) == (storman.name, None)
    assert villain.refusal(f"heel/{game['id']}/sit/", persona="V") == (404, "not_found")
    assert Api(other).post(f"heel/{game['id']}/sit/", persona="V")["role"] == "villain"
    hero.post(listed, role="hero", persona="Another")
    page = hero.get(listed + "?limit=1")
    assert (len(page["results"]), page["next"].endswith("offset=1")) == (1, True)


def test_slips_take_the_game_as_it_was_read_for_a_base(hero, villain, game):
    at = f"heel/{game['id']}/slips/"
    villain.post(f"invites/{game['invite_code']}/accept/", persona="The Auditor")
    villain.post(at, slips=[{"slip": 1, "text": "Salt"}])
    assert hero.refusal(at, slips=[{"slip": 1, "text": "Iron"}], base=game) == (409, "clash")
    edits = [{"slip": 1, "text": THINGS[0]}, {"slip": 2, "text": "Iron"}]
    first, second, *_ = hero.post(at, slips=edits, base=game)["slips"]
    assert (first["text"], second["text"]) == ("Salt", "Iron")
