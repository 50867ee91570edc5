from dataclasses import replace

import pytest

from heartbreaker.rules.dice import Die
from heartbreaker.rules.ratings import (
    Deed,
    Reckoning,
    Token,
    after_deed,
    check_holds,
    fill_hand,
    goes_through,
    nature_dice,
    ratings_in_play,
)
from heartbreaker.rules.sheet import Ratings
from tests.rules.refusals import problem

RATINGS = Ratings(good=1, evil=2, law=3, chaos=4)
HOARDER = Reckoning(
    in_hand=3, cast_on_self=1, living=True, was_in_story=True, others_faced_dice=True
)


def test_a_hand_holds_one_stone_or_die_for_each_point():
    assert fill_hand(RATINGS) == {"white": 1, "black": 2, "law": 3, "chaos": 4}


def test_tokens_have_names():
    labels = [token.label for token in Token]
    assert labels == ["white stone", "black stone", "Law die", "Chaos die"]


@pytest.mark.parametrize(
    ("option", "given", "not_given"),
    [
        ("all", RATINGS, Ratings(1, 1, 1, 1)),
        ("good_evil", Ratings(1, 2, 0, 0), Ratings(2, 2, 0, 0)),
        ("none", Ratings(0, 0, 0, 0), Ratings(0, 0, 0, 0)),
    ],
)
def test_the_option_decides_which_ratings_are_in_play(option, given, not_given):
    assert ratings_in_play(RATINGS, option) == given
    assert ratings_in_play(None, option) == not_given


@pytest.mark.parametrize("hand", [{Token.WHITE: 1}, {Token.WHITE: 1, Token.LAW: 0}])
def test_only_what_is_in_hand_can_be_cast(hand):
    check_holds(hand, Token.WHITE)
    assert problem(check_holds, hand, Token.LAW) == (
        409,
        "not_in_hand",
        "There is no Law die left in that hand. It fills again next session.",
        "ratings",
        None,
    )


def test_what_was_kept_or_cast_on_oneself_becomes_burden():
    assert (HOARDER.due, HOARDER.excuse) == (4, None)


@pytest.mark.parametrize(
    ("fact", "excuse"),
    [
        ("living", "The dead, the retired and those at death’s door take no Burden."),
        ("was_in_story", "They were in no running story."),
        ("others_faced_dice", "No other character faced an opposition die."),
    ],
)
def test_some_take_no_burden(fact, excuse):
    excused = replace(HOARDER, **{fact: False})
    assert (excused.due, excused.excuse) == (0, excuse)


def test_the_gm_may_waive_any_of_it():
    assert [HOARDER.burden(waived) for waived in range(5)] == [4, 3, 2, 1, 0]


@pytest.mark.parametrize("waived", [-1, 5])
def test_the_gm_cannot_waive_what_is_not_due(waived):
    assert problem(HOARDER.burden, waived) == (
        400,
        "bad_waiver",
        f"The Burden due is 4, so {waived} cannot be waived.",
        "ratings",
        "waive",
    )


def test_cruelty_rolls_evil_against_good_and_selflessness_the_reverse():
    assert nature_dice(RATINGS, Deed("cruel")) == (2, 1)
    assert nature_dice(RATINGS, Deed("selfless")) == (1, 2)
    assert nature_dice(Ratings(good=2, evil=0), Deed.CRUEL) == (0, 2)


@pytest.mark.parametrize(
    ("ratings", "deed", "opposing"),
    [(Ratings(good=0), Deed.CRUEL, "Good"), (Ratings(evil=0), Deed.SELFLESS, "Evil")],
)
def test_an_opposing_rating_of_zero_means_no_test(ratings, deed, opposing):
    assert problem(nature_dice, ratings, deed) == (
        409,
        "no_test",
        f"With {opposing} at 0 nothing holds them back, so there is no test.",
        "ratings",
        None,
    )


@pytest.mark.parametrize(
    ("attempt", "against", "done"),
    [([4], [6], True), ([], [3], True), ([4, 4], [6], True), ([3, 3], [4], False)],
)
def test_a_tie_goes_to_the_attempt(attempt, against, done):
    assert goes_through(tuple(map(Die, attempt)), tuple(map(Die, against))) is done


def test_a_deed_done_moves_one_point():
    assert after_deed(RATINGS, Deed.CRUEL) == Ratings(0, 3, 3, 4)
    assert after_deed(RATINGS, Deed.SELFLESS) == Ratings(2, 1, 3, 4)


def test_a_hand_is_counted_in_words():
    counted = [token.counted(number) for token in (Token.WHITE, Token.LAW) for number in (1, 2)]
    assert counted == ["1 white stone", "2 white stones", "1 Law die", "2 Law dice"]
