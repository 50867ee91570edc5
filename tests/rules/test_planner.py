import pytest

from heartbreaker.rules import planner
from heartbreaker.rules.ruleset import Ruleset
from heartbreaker.rules.sheet import Category
from heartbreaker.rules.wording import counted
from tests.rules.sheets import BJORN, STORMAN, YSOLDE, sheet


@pytest.mark.parametrize(
    ("sheet", "treasure", "figures"),
    [
        (STORMAN, False, (6, 15, 4)),
        (YSOLDE, False, (8, 22, 4)),
        (YSOLDE, True, (9, 24, 4)),
        (BJORN, False, (5, 15, 5)),
    ],
)
def test_encounters_stones_and_cap(sheet, treasure, figures):
    ruleset = Ruleset(treasure_in_plan=treasure)
    encounters = planner.required_encounters(sheet, ruleset)
    assert (len(encounters), planner.stones(sheet, ruleset), planner.cap(sheet)) == figures


def test_life_is_an_encounter_and_one_box_traits_are_not():
    names = [trait.name for trait in planner.required_encounters(BJORN, Ruleset())]
    assert names == [
        "Mercenary Years",
        "The Company of the Boar (Rivals)",
        "Hammer",
        "Endure",
        "Life",
    ]


def test_the_pool_shows_its_arithmetic():
    assert planner.tally([4, 2, 3, 2]) == [(2, 2), (3, 1), (4, 1)]
    assert planner.arithmetic([2, 2, 4, 2, 3, 2]) == "4×2 + 3 + 4"
    assert planner.arithmetic([3, 3]) == "2×3"
    assert planner.arithmetic([]) == "0"


def test_usable_boxes_count_treasure_and_never_life():
    assert (STORMAN.usable_boxes, YSOLDE.usable_boxes) == (26, 24)


def test_the_words_of_a_sheet():
    assert Category.POWERS_AND_SKILLS.label == "Powers and Skills"
    assert [counted(1, "box"), counted(0, "box"), counted(2, "stone")] == [
        "1 box",
        "0 boxes",
        "2 stones",
    ]


def test_groups_leave_out_life_and_empty_categories():
    found = sheet("Ann\nKnowledge: Ores [ ]\nLife [ ]\nTreasure (Axe): Sharp [ ]")
    assert found.groups == [
        ("Knowledge", found.traits[:1]),
        ("Treasure: Axe", found.items[0].traits),
    ]
