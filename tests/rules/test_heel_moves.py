from random import Random

import pytest

from heartbreaker.rules.errors import Forbidden, Invalid, Problem, Refusal
from heartbreaker.rules.heel import moves
from heartbreaker.rules.heel.game import Game, Notes
from heartbreaker.rules.heel.table import Episode, Tableau, Tokens
from tests.rules.heel_games import NOTES, Stacked, after, battle, fought

DRAWN = after([(3, 9)])
STAKED = after([(3, 9), (0, 1)])
TWO_PLAYED = [(1, 2), (1, 0), 1], [(5, 6), (2, 0), 6]


def refusal(move, *args):
    with pytest.raises(Problem) as caught:
        move(*args)
    problem = caught.value
    return type(problem), problem.code, problem.detail, problem.rule, problem.field


def refused(code, detail, field=None):
    return Refusal, code, detail, "heel", field


def test_the_deal_gives_each_player_four_notes_in_order_and_leaves_two_weaknesses():
    game = moves.deal(Game(Tableau(slips_return=True)), Stacked(9, 2, 7, 4, 10, 1, 8, 5))
    assert game == Game(Tableau(slips_return=True, dealt=True), Notes((2, 4, 7, 9), (1, 5, 8, 10)))
    assert game.notes.weaknesses == (3, 6)


@pytest.mark.parametrize(
    ("game", "phase", "turn", "episode", "step", "bank"),
    [
        (Game(), "setup", None, 0, 0, 15),
        (after(), "draw", "villain", 1, 1, 15),
        (DRAWN, "stake", "villain", 1, 2, 15),
        (STAKED, "pick", "hero", 1, 3, 15),
        (after(*TWO_PLAYED), "draw", "villain", 3, 7, 12),
        (after(*TWO_PLAYED, [(3, 4)]), "stake", "villain", 3, 8, 12),
        (battle(3, 5), "battle", "hero", 5, 16, 0),
        (moves.strike(battle(3, 5), "hero"), "battle", "villain", 5, 17, 0),
        (fought(battle(3, 5)), "over", None, 5, 31, 0),
        (moves.abandon(STAKED), "abandoned", None, 1, 3, 15),
    ],
)
def test_the_table_says_where_the_game_stands(game, phase, turn, episode, step, bank):
    table = game.table
    assert (table.phase, table.turn, table.episode_number) == (phase, turn, episode)
    assert (table.step, table.bank) == (step, bank)


@pytest.mark.parametrize(
    ("drawn", "stake", "slip", "hero", "villain", "narrator"),
    [
        ((3, 9), (2, 1), 3, 2, 1, "hero"),
        ((9, 7), (2, 1), 7, 1, 2, "hero"),
        ((3, 4), (0, 3), 3, 0, 3, "hero"),
        ((3, 4), (0, 3), 4, 3, 0, "hero"),
        ((3, 9), (1, 2), 9, 0, 3, "villain"),
        ((10, 3), (3, 0), 10, 0, 3, "villain"),
    ],
)
def test_a_pick_shares_out_the_episodes_tokens(drawn, stake, slip, hero, villain, narrator):
    table = after(*TWO_PLAYED, [drawn, stake, slip]).table
    assert table.episodes[-1] == Episode(3, drawn, stake, slip, weakness=narrator == "villain")
    assert table.tokens == Tokens(1 + hero, 2 + villain)
    assert table.episodes[-1].narrator == narrator


def test_nothing_is_won_before_the_pick():
    assert DRAWN.table.tokens == STAKED.table.tokens == Tokens(0, 0)


def test_drawn_slips_stay_out_unless_the_option_returns_them():
    assert after(*TWO_PLAYED).table.pile == (3, 4, 7, 8, 9, 10)
    assert after(*TWO_PLAYED, slips_return=True).table.pile == tuple(range(1, 11))


def test_a_strike_costs_the_striker_one_token():
    game = moves.strike(battle(3, 5), "hero")
    assert game.table.tokens == Tokens(7, 7)
    assert moves.strike(game, "villain").table.tokens == Tokens(7, 6)
    assert game.notes == NOTES


@pytest.mark.parametrize(
    ("won", "winner", "strikes"),
    [((3, 5), "hero", 15), ((3, 4), "villain", 14), ((), "villain", 0), (range(6), "hero", 1)],
)
def test_whoever_has_no_token_on_their_turn_is_defeated(won, winner, strikes):
    table = fought(battle(*won)).table
    assert (table.winner, table.strikes) == (winner, strikes)


@pytest.mark.parametrize(("role", "winner"), [("hero", "villain"), ("villain", "hero")])
def test_conceding_gives_the_game_to_the_other_player(role, winner):
    game = moves.concede(STAKED, role)
    assert (game.table.phase, game.table.winner, game.notes) == ("over", winner, NOTES)


@pytest.mark.parametrize("game", [Game(), STAKED, battle(3, 5)])
def test_nobody_wins_an_abandoned_game(game):
    left = moves.abandon(game)
    assert (left.table.abandoned, left.table.winner, left.notes) == (True, None, game.notes)


@pytest.mark.parametrize(
    ("move", "args", "detail"),
    [
        (moves.draw, (after(), "hero", Random(0)), "Only the villain draws the slips."),
        (moves.stake, (DRAWN, "hero", (1, 0)), "Only the villain divides the tokens."),
        (moves.pick, (STAKED, "villain", 3), "Only the hero picks a slip."),
    ],
)
def test_each_move_belongs_to_one_role(move, args, detail):
    assert refusal(move, *args) == (Forbidden, "not_your_role", detail, "heel", None)


@pytest.mark.parametrize(
    ("move", "args", "detail"),
    [
        (moves.draw, (Game(), "villain", Random(0)), "The slips have not been dealt yet."),
        (moves.stake, (after(), "villain", (1, 0)), "The villain draws two slips next."),
        (moves.pick, (DRAWN, "hero", 3), "The villain divides the tokens next."),
        (moves.strike, (STAKED, "hero"), "The hero picks a slip next."),
        (
            moves.draw,
            (battle(1), "villain", Random(0)),
            "The episodes are over, and the final battle is on.",
        ),
    ],
)
def test_a_move_out_of_order_is_told_what_comes_next(move, args, detail):
    assert refusal(move, *args) == refused("wrong_phase", detail)


@pytest.mark.parametrize("game", [moves.abandon(Game()), moves.concede(STAKED, "hero"), battle()])
@pytest.mark.parametrize(
    ("move", "args"),
    [
        (moves.deal, [Random(0)]),
        (moves.pick, ["hero", 3]),
        (moves.strike, ["hero"]),
        (moves.concede, ["villain"]),
        (moves.abandon, []),
    ],
)
def test_nothing_follows_the_end(game, move, args):
    assert refusal(move, game, *args) == refused("game_over", "This game has ended.")


def test_the_deal_happens_once():
    assert refusal(moves.deal, after(), Random(0)) == refused(
        "already_dealt", "The slips have been dealt, which locks them."
    )


@pytest.mark.parametrize(("tokens", "total"), [((0, 0), 0), ((1, 1), 2)])
def test_the_piles_add_up_to_the_episodes_number(tokens, total):
    assert refusal(moves.stake, DRAWN, "villain", tokens) == refused(
        "wrong_stake", f"In episode 1 the two piles must add up to 1, not {total}.", "tokens"
    )


def test_a_pile_is_never_negative():
    assert refusal(moves.stake, DRAWN, "villain", (2, -1)) == (
        Invalid,
        "negative_stake",
        "A slip cannot hold fewer than 0 tokens.",
        None,
        "tokens",
    )


def test_the_pick_is_one_of_the_two_drawn():
    assert refusal(moves.pick, STAKED, "hero", 4) == refused(
        "slip_not_drawn", "Slip 4 was not drawn: pick slip 3 or slip 9.", "slip"
    )


def test_strikes_go_by_turns():
    assert refusal(moves.strike, battle(3, 5), "villain") == refused(
        "not_your_turn", "It is the hero’s turn to strike."
    )


def test_an_undealt_game_cannot_be_conceded():
    assert refusal(moves.concede, Game(), "hero") == refused(
        "not_dealt", "There is nothing to concede before the deal: abandon the game instead."
    )


@pytest.mark.parametrize("slip", [0, 11])
def test_a_slip_is_a_number_from_one_to_ten(slip):
    assert refusal(moves.pick, STAKED, "hero", slip) == (
        *(Invalid, "no_such_slip", "There are ten slips, numbered 1 to 10.", None, "slip"),
    )
