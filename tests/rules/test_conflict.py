from dataclasses import replace
from fractions import Fraction

import pytest

from heartbreaker.rules.conflict import Outcome, Roll, Side
from heartbreaker.rules.dice import LAW_FACE, Die, DieKind
from heartbreaker.rules.ratings import Token
from heartbreaker.rules.sheet import Category, Trait
from tests.rules.refusals import problem

LAW = Die(LAW_FACE, DieKind.LAW)
BRAVE = Trait(Category.PERSONALITY, "Brave", 2, 1)


def dice(faces):
    return tuple(Die(int(face)) for face in faces)


def side(opposition="", own="", *, wounds=0, **rest):
    """Storman, with 4 Life: side("651", "4") faces a 6, a 5 and a 1 with a 4 of his own."""
    life = Trait(Category.LIFE, "Life", 4, wounds)
    return Side("Storman", life, opposition=dice(opposition), own=dice(own), **rest)


def chaos(face):
    return Die(face, DieKind.CHAOS)


def refusal(code, detail):
    return 409, code, detail, "conflicts", None


@pytest.mark.parametrize(
    ("state", "own", "opposition", "short"),
    [
        (side(), 0, 0, 0),
        (side("6543", "43"), 1, 3, 2),
        (side("4", "666"), 3, 1, 0),
        (side("321", "33", foe_target=3), 0, 1, 1),
        (side("321", "22", foe_target=2), 0, 2, 2),
        (side("66", "6", white=1), 2, 2, 0),
        (side("66", "66", black=1), 1, 2, 1),
        (side("6", black=3), 0, 1, 1),
        (side("1", black=1), 0, 0, 0),
        (side("61", burdened=True), 0, 2, 2),
        (side("6").replace_die(Roll.OPPOSITION, 0, chaos(1)), 0, 0, 0),
        (side("6", burdened=True).replace_die(Roll.OPPOSITION, 0, chaos(1)), 0, 0, 0),
    ],
)
def test_the_count(state, own, opposition, short):
    assert (state.own_total, state.opposition_total, state.short) == (own, opposition, short)


@pytest.mark.parametrize(
    ("state", "needed", "chance"),
    [
        (side("66", "6"), 1, "7/8"),
        (side("6", "66"), 0, "1"),
        (side("1", black=2), 0, "1"),
        (side("6", black=2), 3, "1/8"),
        (side("6666"), 4, "0"),
    ],
)
def test_getting_level_must_first_climb_out_of_a_roll_below_zero(state, needed, chance):
    assert (state.needed, state.chance_of_level(3)) == (needed, Fraction(chance))


def test_the_cap_is_total_life_and_holds_for_the_whole_conflict():
    wounded = side("111", wounds=3)
    assert wounded.room == 1
    wounded.check_spend(1, pool=1)
    wounded.check_spend(0, pool=0)
    assert problem(wounded.check_spend, 2, pool=15) == refusal(
        "over_cap", "The cap on Storman is 4 in one conflict, their total Life. That would make 5."
    )


def test_stones_come_from_the_pool():
    assert problem(side().check_spend, 3, pool=2) == refusal(
        "pool_short", "The pool has 2 left, too few to spend 3."
    )


def test_stones_cannot_be_taken_back():
    assert problem(side("6").check_spend, -1, pool=2) == (
        400,
        "bad_stones",
        "The stones spent cannot be fewer than 0.",
        None,
        "stones",
    )


def test_only_the_first_stone_uses_up_a_burden():
    assert side().oppose((), burden=1) == side()
    assert side().oppose(dice("12"), burden=0) == side("12")
    assert side().oppose(dice("12"), burden=1) == side("12", burdened=True)
    assert side("1").oppose(dice("2"), burden=1) == side("12")
    assert side("1", burdened=True).oppose(dice("2"), burden=0) == side("12", burdened=True)


def test_a_box_rolls_one_die():
    side().check_draw(BRAVE)
    assert side("6", "1").draw(Die(5)) == side("6", "15")


def test_a_checked_box_is_unavailable():
    assert problem(side().check_draw, replace(BRAVE, checked=2)) == refusal(
        "no_box_left", "Every box of Brave is already checked."
    )


def test_life_never_wins_a_conflict():
    assert problem(side().check_draw, side().life) == refusal(
        "life_not_usable", "Life is never used to win a conflict."
    )


def test_stones_add_up():
    state = side("6", white=2, black=4)
    assert state.cast_stone(Token.WHITE) == side("6", white=3, black=4)
    assert state.cast_stone(Token.BLACK) == side("6", white=2, black=5)


def test_law_and_chaos_replace_a_die_on_either_side():
    state = side("65", "12")
    own = state.replace_die(Roll("own"), 1, LAW)
    assert own == replace(state, own=(Die(1), Die(4, DieKind("law"))))
    theirs = state.replace_die(Roll("opposition"), 0, chaos(6))
    assert theirs == replace(state, opposition=(chaos(6), Die(5)))


@pytest.mark.parametrize("first", [LAW, chaos(2)])
def test_a_replaced_die_stays(first):
    state = side("6").replace_die(Roll.OPPOSITION, 0, first)
    assert problem(state.replace_die, Roll.OPPOSITION, 0, LAW) == refusal(
        "already_replaced", "A replaced die cannot be replaced again."
    )


@pytest.mark.parametrize("index", [-1, 1])
def test_only_a_rolled_die_is_replaced(index):
    assert problem(side("66", "1").replace_die, Roll.OWN, index, LAW) == refusal(
        "no_such_die", "That die has not been rolled."
    )


MEDDLING = [
    lambda state: state.cast_stone(Token.WHITE),
    lambda state: state.cast_stone(Token.BLACK),
    lambda state: state.replace_die(Roll.OWN, 0, LAW),
    lambda state: state.replace_die(Roll.OPPOSITION, 0, LAW),
]
NEW_DICE = [lambda state: state.draw(Die(1)), lambda state: state.oppose(dice("1"), burden=0)]


@pytest.mark.parametrize("meddle", MEDDLING)
def test_meddling_needs_an_opposition_die(meddle):
    assert problem(meddle, side("", "1")) == refusal(
        "no_opposition", "Storman faces no opposition die, so there is nothing to meddle in."
    )


@pytest.mark.parametrize("act", MEDDLING + NEW_DICE)
def test_any_new_die_or_stone_cancels_standing(act):
    standing = side("6", "1").stand()
    assert standing.standing is True
    assert act(standing).standing is False


def test_one_stands_once():
    assert problem(side().stand().stand) == refusal("already_standing", "Storman already stands.")


def test_nobody_stands_at_a_higher_cost_than_they_saw():
    state = side("66")
    assert state.stand(cost_seen=2) == state.stand(cost_seen=3) == side("66", standing=True)
    assert problem(state.stand, cost_seen=1) == refusal(
        "cost_changed", "The roll has just changed: standing now costs 2 Life."
    )


def test_only_those_who_stand_are_resolved():
    assert problem(side().resolve, 0) == refusal("not_standing", "Storman does not stand yet.")


@pytest.mark.parametrize(
    ("state", "spared", "short", "life_lost", "door"),
    [
        (side("6", "4"), 0, 0, 0, False),
        (side("6", "4", wounds=3), 0, 0, 0, False),
        (side("666"), 0, 3, 3, False),
        (side("666"), 1, 3, 2, False),
        (side("666"), 3, 3, 0, False),
        (side("6666"), 0, 4, 3, True),
        (side("6666"), 1, 4, 3, False),
        (side("6666", wounds=2), 1, 4, 1, True),
        (side("6", wounds=3), 0, 1, 0, True),
    ],
)
def test_each_success_short_costs_a_life_box_but_never_the_last(
    state, spared, short, life_lost, door
):
    assert state.stand().resolve(spared) == Outcome(short, spared, life_lost, door)


def test_the_cost_shown_before_standing_counts_on_no_mercy():
    assert side("66").outcome() == Outcome(2, 0, 2, at_deaths_door=False)


@pytest.mark.parametrize("spared", [-1, 3])
def test_only_what_is_owed_can_be_spared(spared):
    assert problem(side("66").stand().resolve, spared) == (
        400,
        "bad_spare",
        f"Storman owes 2 Life, so {spared} cannot be spared.",
        "conflicts",
        "spare",
    )


@pytest.mark.parametrize(
    "act",
    [
        *MEDDLING,
        lambda state: state.check_spend(1, pool=9),
        lambda state: state.check_draw(BRAVE),
        lambda state: state.stand(),
        lambda state: state.resolve(0),
    ],
)
def test_a_resolved_side_takes_nothing_more(act):
    assert problem(act, side("6", "1", resolved=True)) == refusal(
        "already_resolved", "This conflict is over for Storman."
    )


@pytest.mark.parametrize(
    ("opposition", "spared", "result"),
    [("1", 0, "won"), ("6", 0, "lost"), ("6", 1, "lost"), ("66", 0, "at_deaths_door")],
)
def test_the_result_of_an_outcome(opposition, spared, result):
    assert side(opposition, wounds=2).outcome(spared).result == result
