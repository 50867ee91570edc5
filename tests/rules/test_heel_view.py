from fractions import Fraction

import pytest

from heartbreaker.rules.heel import moves
from heartbreaker.rules.heel.game import Game, view
from tests.rules.heel_games import NOTES, after, battle, fought


def chances(game, role):
    return " ".join(str(view(game, role).chance_of_weakness(slip)) for slip in range(1, 11))


@pytest.mark.parametrize(
    ("role", "noted"), [("hero", (1, 2, 3, 4)), ("villain", (5, 6, 7, 8)), (None, ())]
)
def test_a_viewer_sees_only_their_own_notes(role, noted):
    game = battle(3, 5)
    seen = view(game, role)
    assert (seen.role, seen.noted, seen.revealed, seen.table) == (role, noted, None, game.table)


def test_at_first_two_of_the_slips_not_noted_are_weaknesses():
    assert chances(after(), "hero") == "0 0 0 0 1/3 1/3 1/3 1/3 1/3 1/3"
    assert view(after(), None).chance_of_weakness(1) == Fraction(1, 5)


def test_only_the_picked_slip_is_revealed():
    game = after([(5, 10), (1, 0), 5], [(9, 1), (1, 1), 9], [(6, 2), (1, 2)])
    assert chances(game, "hero") == "0 0 0 0 0 1/4 1/4 1/4 1 1/4"
    assert chances(game, "villain") == "1/5 1/5 1/5 1/5 0 0 0 0 1 1/5"
    assert chances(game, None) == "1/8 1/8 1/8 1/8 0 1/8 1/8 1/8 1 1/8"


@pytest.mark.parametrize(
    "game", [fought(battle(3, 5)), moves.concede(after(), "hero"), moves.abandon(after())]
)
def test_everything_is_shown_at_the_end(game):
    assert view(game, None).revealed == NOTES
    assert view(game, None).suspects == set()
    assert chances(game, None) == "0 0 0 0 0 0 0 0 1 1"


def test_a_game_abandoned_before_the_deal_has_nothing_to_show():
    assert view(moves.abandon(Game()), "hero").revealed is None
