"""Two games that differ only in what someone may not know look the same to them, at every step."""

import re

import pytest
from django.db import transaction

from campaigns.live.listener import message
from campaigns.queries.events import events
from campaigns.queries.heel import game_for
from heartbreaker.rules.heel.game import Notes
from tests.clients import Api, Pages
from tests.heel import move, rig, seated, started
from tests.rules.heel_games import NOTES

# The slips picked are 1, 9, 3, 4 and 5, and in every deal here only 9 of those is a weakness.
SAME_HERO = Notes(hero=NOTES.hero, villain=(5, 6, 7, 10))
SAME_VILLAIN = Notes(hero=(1, 3, 4, 10), villain=NOTES.villain)
NEITHER = Notes(hero=(3, 5, 7, 10), villain=(1, 4, 6, 8))
INCIDENTAL = re.compile(
    r'<time .*?</time>|\d{4}-\d\d-\d\dT[\d:.+]+|name="csrfmiddlewaretoken" value="\w+"'
)


def everything(member, game):
    pages, api, campaign = Pages(member), Api(member), member.campaign_id
    paths = [
        "heel/",
        f"heel/{game.pk}/",
        f"heel/{game.pk}/events/",
        f"campaigns/{campaign}/events/",
    ]

    def look():
        log = list(events(member))
        seen = [pages.read("heel_game", game.pk), message(log[-1].seq, log)]
        seen += [api.send("GET", path).text for path in paths]
        return [INCIDENTAL.sub("", text) for text in seen]

    return look


@pytest.fixture
def watch(monkeypatch):
    def sights(game, notes, look, *players):
        """What is seen before each move. The moves are then taken back, to be played again."""
        rig(monkeypatch, notes)
        seen = []
        with transaction.atomic():
            while not game_for(players[0], game).ended:
                seen.append(look())
                move(game, *players)
            transaction.set_rollback(True)
        return seen

    return sights


@pytest.mark.parametrize(
    ("who", "notes"),
    [("owner", SAME_HERO), ("other", SAME_VILLAIN), ("spectator", NEITHER), ("gm", NEITHER)],
)
def test_what_may_not_be_known_leaves_no_trace(request, watch, owner, other, who, notes):
    game = seated(owner, other)
    look = everything(request.getfixturevalue(who), game)
    one, two = (watch(game, deal, look, owner, other) for deal in (NOTES, notes))
    assert len(one) == 21
    assert one == two


def test_the_comparison_does_tell_a_players_own_notes_apart(watch, owner, other):
    game, pages = seated(owner, other), Pages(other)

    def look():
        return INCIDENTAL.sub("", pages.read("heel_game", game.pk))

    one, two = (watch(game, deal, look, owner, other) for deal in (NOTES, SAME_HERO))
    assert [a == b for a, b in zip(one, two, strict=True)] == [True] + [False] * 20


@pytest.mark.parametrize(
    ("turn", "notes"), [("", NEITHER), ("hero-3", SAME_HERO), ("villain-3", SAME_VILLAIN)]
)
def test_on_one_device_a_page_holds_one_players_notes_for_one_turn(watch, owner, turn, notes):
    game, pages = started(owner, mode="one_device"), Pages(owner)

    def look():
        return INCIDENTAL.sub("", pages.read("heel_game", game.pk, turn=turn))

    one, two = (watch(game, deal, look, owner, owner) for deal in (NOTES, notes))
    assert one == two
    uncovered = {"": 0, "hero-3": 1, "villain-3": 2}[turn]
    assert sum("Noted: safe" in page for page in one) == uncovered
