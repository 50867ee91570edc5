from itertools import permutations
from random import Random

import pytest

from heartbreaker.rules.heel import moves, outlook, plain
from heartbreaker.rules.heel.computer import COMPUTER
from heartbreaker.rules.heel.game import Game, view
from tests.rules.heel_games import Stacked, after
from tests.rules.heel_matches import hero_wins, play

EASY, HARD = COMPUTER["easy"], COMPUTER["hard"]


@pytest.fixture(autouse=True)
def nothing_remembered():
    for function in (outlook.before_draw, outlook.after_pick, outlook._draws):
        function.cache_clear()


def four_episodes(*won):
    """The hero has won the tokens of these episodes, and only slips 4 and 9 are left."""
    slips = [(1, 5), (2, 6), (3, 7), (8, 10)]
    return [(pair, (n, 0) if n in won else (0, n), pair[0]) for n, pair in enumerate(slips, 1)]


def test_the_plain_strategies():
    assert plain.all_stakes(2) == [(0, 2), (1, 1), (2, 0)]
    assert [plain.even_stakes(n) for n in (4, 5)] == [[(2, 2)], [(2, 3), (3, 2)]]
    assert [plain.larger_piles(stake) for stake in [(2, 1), (0, 3), (2, 2)]] == [[0], [1], [0, 1]]


@pytest.mark.parametrize(
    ("role", "slips_return", "hero_chance"),
    [
        ("hero", False, 0.618095),
        ("villain", False, 1 - 0.768254),
        ("hero", True, 0.681466),
        ("villain", True, 1 - 0.735908),
    ],
)
def test_the_worth_of_the_best_reply_to_a_plain_opponent(role, slips_return, hero_chance):
    now = outlook.outlook(view(after(slips_return=slips_return), role), role)
    assert outlook.before_draw(now) == pytest.approx(hero_chance, abs=1e-6)


def test_an_outlook_holds_what_the_seat_knows():
    game = after([(9, 1), (1, 0), 9], [(5, 6), (2, 0), 5], slips_return=True)
    assert outlook.outlook(view(game, "hero"), "hero") == outlook.Outlook(
        role="hero",
        slips_return=True,
        episode=3,
        hero_needs=6,
        pile=("safe",) * 5 + ("suspect",) * 4 + ("weak",),
        suspects=4,
        at_large=1,
    )


def test_a_slip_known_to_be_a_weakness_by_elimination_wins_nothing():
    now = outlook.Outlook("hero", False, 5, hero_needs=1, pile=(), suspects=2, at_large=2)
    assert outlook.after_pick(now, "suspect", 5) == 0
    assert outlook.after_pick(now._replace(at_large=0), "suspect", 5) == 1


@pytest.mark.parametrize(
    ("won", "stake", "slip"),
    [
        pytest.param((3, 4), (1, 4), 4, id="one safe token is enough"),
        pytest.param((1, 4), (2, 3), 9, id="only the risk can win"),
        pytest.param((), (2, 3), 4, id="all is lost, and two sure tokens beat three at 3 in 5"),
        pytest.param((), (1, 4), 9, id="all is lost, and four tokens at 3 in 5 beat one"),
    ],
)
def test_the_hard_hero_plays_for_eight_tokens(won, stake, slip):
    assert HARD.pick(view(after(*four_episodes(*won), [(4, 9), stake]), "hero")) == slip


def test_the_hard_villain_baits_the_slip_that_it_did_not_note():
    early = [[(1, 2), (1, 0), 1], [(3, 4), (0, 2), 3], [(6, 7), (0, 3), 6], [(8, 10), (4, 0), 8]]
    assert HARD.stake(view(after(*early, [(5, 9)]), "villain")) == (2, 3)
    assert HARD.stake(view(after(*early, [(9, 5)]), "villain")) == (3, 2)


def test_the_hard_villain_divides_unevenly_where_that_leaves_the_hero_less_chance():
    """The hero needs 2 tokens, which an even division gives on either slip."""
    early = [[(1, 5), (1, 0), 1], [(4, 8), (2, 0), 4], [(7, 10), (3, 0), 7]]
    assert HARD.stake(view(after(*early, [(6, 2)]), "villain")) == (1, 3)
    assert HARD.stake(view(after(*early, [(2, 6)]), "villain")) == (3, 1)


@pytest.mark.parametrize("choose", [HARD.stake, HARD.pick, EASY.pick])
def test_a_tie_is_not_always_broken_the_same_way(choose):
    stake = [] if choose is HARD.stake else [(1, 1)]
    role, slips = ("hero", range(1, 5)) if stake else ("villain", range(5, 9))
    before = [[(9, 10), (1, 0), 9]] if stake else []
    games = [after(*before, [drawn, *stake]) for drawn in permutations(slips, 2)]
    chosen = [(choose(view(game, role)), game.table.unfinished.drawn) for game in games]
    assert len({drawn.index(choice) if stake else choice for choice, drawn in chosen}) == 2


def test_the_hard_villain_divides_evenly_once_nothing_is_at_stake():
    assert max(HARD.stake(view(after(*four_episodes(), [(4, 9)]), "villain"))) == 3


def test_the_easy_hero_forgets_its_notes_but_not_what_hurt():
    assert EASY.pick(view(after([(1, 9), (0, 1)]), "hero")) == 9
    again = after([(1, 9), (0, 1), 9], [(1, 9), (0, 2)], slips_return=True)
    assert EASY.pick(view(again, "hero")) == 1


def test_the_easy_villain_divides_by_a_whim_that_follows_from_its_view():
    dealt = [moves.deal(Game(), Random(seed)) for seed in range(20)]
    views = [view(moves.draw(game, "villain", Stacked(1, 2)), "villain") for game in dealt]
    stakes = [EASY.stake(seen) for seen in views]
    assert set(stakes) == {(0, 1), (1, 0)}
    assert stakes == [EASY.stake(seen) for seen in views]


@pytest.mark.parametrize("slips_return", [False, True])
@pytest.mark.parametrize(("hero", "villain"), [(EASY, HARD), (HARD, EASY)])
def test_the_computer_makes_only_legal_moves(hero, villain, slips_return):
    chance = Random(1)
    games = [play(hero, villain, chance, slips_return=slips_return) for _ in range(30)]
    assert {game.table.phase for game in games} == {"over"}


def test_a_short_simulation_shows_the_hard_level_far_above_plain():
    assert hero_wins("hard", "plain", 1000, seed=27) > 0.57
    assert hero_wins("plain", "hard", 1000, seed=27) < 0.28
