from fractions import Fraction
from itertools import product

import pytest

from heartbreaker.rules.odds import chance_to_get_level, chance_to_owe


@pytest.mark.parametrize(
    ("stones", "boxes", "wins"),
    [(1, 1, Fraction(3, 4)), (4, 2, Fraction(11, 32)), (4, 4, Fraction(163, 256))],
)
def test_the_odds_of_one_conflict(stones, boxes, wins):
    assert 1 - chance_to_owe(1, stones=stones, boxes=boxes) == wins


@pytest.mark.parametrize(
    ("boxes", "foe_target", "hurt", "dies"),
    [(26, 4, "2.98%", "0.22%"), (17, 4, "29.83%", "5.51%"), (17, 3, "64.44%", "23.53%")],
)
def test_the_odds_of_stormans_story(boxes, foe_target, hurt, dies):
    def owes(life):
        return f"{float(chance_to_owe(life, stones=15, boxes=boxes, foe_target=foe_target)):.2%}"

    assert (owes(1), owes(4)) == (hurt, dies)


@pytest.mark.parametrize("foe_target", [2, 3, 4])
@pytest.mark.parametrize(("stones", "boxes"), [(0, 0), (0, 2), (3, 0), (3, 1), (2, 3)])
def test_the_formula_agrees_with_every_way_the_dice_can_fall(stones, boxes, foe_target):
    owed = [
        max(0, sum(f >= foe_target for f in fall[:stones]) - sum(f >= 4 for f in fall[stones:]))
        for fall in product(range(1, 7), repeat=stones + boxes)
    ]
    for life in range(-1, stones + 2):
        counted = Fraction(sum(each >= life for each in owed), len(owed))
        assert chance_to_owe(life, stones=stones, boxes=boxes, foe_target=foe_target) == counted


def test_hundreds_of_stones_stay_exact():
    # With one more fair die than the player, the opposition is ahead exactly half the time.
    assert chance_to_owe(1, stones=601, boxes=600) == Fraction(1, 2)


@pytest.mark.parametrize(
    ("short", "boxes", "chance"),
    [(0, 0, "1"), (-1, 3, "1"), (1, 0, "0"), (1, 1, "1/2"), (2, 4, "11/16"), (4, 3, "0")],
)
def test_the_chance_of_getting_level(short, boxes, chance):
    assert chance_to_get_level(short, boxes=boxes) == Fraction(chance)
