from decimal import Decimal
from fractions import Fraction

import pytest

from heartbreaker.rules.prep.forecast import USUAL_SHARE, check_share, forecast
from heartbreaker.rules.sheet import Category, Item, Sheet, Trait
from tests.rules.parties import party
from tests.rules.refusals import problem

[STORMAN] = party("sheets/storman")


@pytest.mark.parametrize(
    ("share", "foe_target", "boxes", "hurt", "death"),
    [
        (Decimal(1), 4, 26, "2.98%", "0.22%"),
        (USUAL_SHARE, 4, 17, "29.83%", "5.51%"),
        (USUAL_SHARE, 3, 17, "64.44%", "23.53%"),
    ],
)
def test_the_table_of_the_rules(share, foe_target, boxes, hurt, death):
    found = forecast(STORMAN, stones=15, share=share, foe_target=foe_target)
    assert (found.stones, found.boxes, found.unchecked, found.life) == (15, boxes, 26, 4)
    assert (f"{float(found.hurt):.2%}", f"{float(found.death):.2%}") == (hurt, death)


def test_only_unchecked_boxes_count_and_the_share_is_not_rounded_in_binary():
    lamp = Item("Lamp", (Trait(Category.TREASURE, "Glows", 103, checked=3),))
    sheet = Sheet("Ann", (Trait(Category.LIFE, "Life", 4, checked=3),), (lamp,))
    assert forecast(sheet, stones=1, share=Decimal("0.29"), foe_target=4).boxes == 29
    assert forecast(sheet, stones=1, share=Decimal("0.019"), foe_target=4).death == Fraction(1, 4)


def test_the_number_of_dice_is_limited():
    assert forecast(STORMAN, stones=3974, share=Decimal(1), foe_target=4).death > 0.99
    assert problem(forecast, STORMAN, stones=3975, share=Decimal(1), foe_target=4)[:3] == (
        *(413, "too_many_dice", "Storman the Bold would see 4,001 dice; a forecast counts 4,000."),
    )


@pytest.mark.parametrize("share", ["-0.01", "1.01", "NaN", "Infinity"])
def test_a_share_runs_from_none_to_all(share):
    check_share(Decimal(0))
    check_share(Decimal(1))
    assert problem(check_share, Decimal(share)) == (
        *(400, "bad_share", "The share of boxes is a number from 0 to 1.", None, "share"),
    )
