"""Two games that differ only in what someone may not know look the same to them, at every step."""

import re

import pytest

from campaigns.core.queries.events import events
from campaigns.heel.queries.details import game_for
from campaigns.live.listener import message
from heartbreaker.rules.heel.game import Notes
from tests.checks import then_undone
from tests.clients import Api, Pages
from tests.heel.games import move, rig, seated, started
from tests.rules.heel_games import NOTES

# The slips picked are 1, 9, 3, 4 and 5, and in every deal here only 9 of those is a weakness.
SAME_HERO = Notes(hero=NOTES.hero, villain=(5, 6, 7, 10))
SAME_VILLAIN = Notes(hero=(1, 3, 4, 10), villain=NOTES.villain)
NEITHER = Notes(hero=(3, 5, 7, 10), villain=(1, 4, 6, 8))
INCIDENTAL = re.compile(
    r'<time .*?</time>|\d{4}-\d\d-\d\dT[\d:.+]+|name="csrfmiddlewaretoken" value="\w+"'
    r'|data-token="\w+"'
)
MOVES = 21
"""The deal, five episodes of three moves, and five strikes, of which the last ends the game."""


def everything(member, game):
    pages, api = Pages(member), Api(member)
    lists = ["heel/", f"heel/{game.pk}/events/", f"campaigns/{member.campaign_id}/events/"]

    def look(step):
        """A log holds all that came before, so the lists are read only before the last move."""
        log = list(events(member))
        paths = [f"heel/{game.pk}/", *(lists if step == MOVES - 1 else [])]
        seen = [pages.read("heel_game", game.pk), message(log[-1].seq, log)]
        return "\n".join(seen + [str(api.get(path)) for path in paths])

    return look


@pytest.fixture
def watch(monkeypatch):
    def sights(game, notes, look, *players, moves=MOVES):
        """What is seen before each move. The moves are then taken back, to be played again."""
        rig(monkeypatch, notes)
        seen = []
        with then_undone():
            for step in range(moves):
                seen.append(INCIDENTAL.sub("", look(step)))
                move(game, *players)
            assert game_for(players[0], game).ended == (moves == MOVES)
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
    assert one == two


def test_the_comparison_does_tell_a_players_own_notes_apart(watch, owner, other):
    game = seated(owner, other)
    look = everything(other, game)
    one, two = (watch(game, deal, look, owner, other, moves=2) for deal in (NOTES, SAME_HERO))
    assert (one[0] == two[0], one[1] == two[1]) == (True, False)


@pytest.mark.parametrize(
    ("turn", "notes", "uncovered"),
    [("", NEITHER, []), ("villain-1", SAME_VILLAIN, [1, 2]), ("hero-1", SAME_HERO, [3])],
)
def test_on_one_device_a_page_holds_one_players_notes_for_one_turn(
    watch, owner, turn, notes, uncovered
):
    game, pages = started(owner, mode="one_device"), Pages(owner)

    def look(step):
        return pages.read("heel_game", game.pk, turn=turn)

    one, two = (watch(game, deal, look, owner, owner, moves=7) for deal in (NOTES, notes))
    assert one == two
    assert [step for step, page in enumerate(one) if "Noted: safe" in page] == uncovered
