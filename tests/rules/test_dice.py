from fractions import Fraction
from statistics import mean, pvariance

import pytest

from heartbreaker.rules.dice import FACES, Die, DieKind, roll, successes
from tests.rules.refusals import problem


@pytest.mark.parametrize(
    ("target", "worth"), [(4, [0, 0, 0, 1, 1, 1]), (3, [0, 0, 1, 1, 1, 1]), (2, [0, 1, 1, 1, 1, 1])]
)
def test_a_die_succeeds_on_its_target_or_more(target, worth):
    assert [Die(face).successes(target) for face in FACES] == worth
    assert successes(map(Die, FACES), target) == sum(worth)


def test_the_usual_target_is_four():
    assert (Die(3).successes(), Die(4).successes()) == (0, 1)
    assert successes([Die(3), Die(4)]) == 1


@pytest.mark.parametrize("target", [2, 3, 4])
def test_a_chaos_die_ignores_the_target(target):
    worth = [Fraction(Die(face, DieKind.CHAOS).successes(target)) for face in FACES]
    assert worth == [-1, 0, 0, 1, 1, 2]
    assert (mean(worth), pvariance(worth)) == (Fraction(1, 2), Fraction(11, 12))


def test_the_server_rolls_each_die_once():
    assert roll(2, [], d6=iter([6, 2]).__next__, field="dice") == (Die(6), Die(2))


def test_typed_faces_are_taken_in_order():
    assert roll(2, [1, 6], d6=None, field="dice") == (Die(1), Die(6))
    assert roll(0, [], d6=None, field="dice") == ()


def test_nobody_chooses_the_faces_when_the_server_rolls():
    assert problem(roll, 1, [6], d6=lambda: 1, field="die") == (
        400,
        "dice_not_typed",
        "The server rolls the dice in this session, so none can be typed in.",
        "options",
        "die",
    )


@pytest.mark.parametrize(
    ("count", "typed", "asks"), [(1, [], "1 face, not 0"), (2, [1, 2, 3], "2 faces, not 3")]
)
def test_each_die_needs_one_typed_face(count, typed, asks):
    assert problem(roll, count, typed, d6=None, field="dice") == (
        400,
        "wrong_dice_count",
        f"This table rolls real dice: type in {asks}.",
        "options",
        "dice",
    )


@pytest.mark.parametrize("face", [0, 7, -1])
def test_a_typed_face_is_one_that_a_die_has(face):
    assert problem(roll, 2, [4, face], d6=None, field="dice") == (
        400,
        "bad_face",
        "A die shows a number from 1 to 6.",
        None,
        "dice",
    )
