from dataclasses import replace

import pytest

from heartbreaker.rules.rewards import PURCHASES, Order, award, buy, effect, foresee, unavailable
from heartbreaker.rules.ruleset import Ruleset
from heartbreaker.rules.sheet import Category, Tag, Trait
from tests.rules.refusals import problem
from tests.rules.sheets import STORMAN, YSOLDE, edited, trait

RULES = Ruleset()
RICH = replace(STORMAN, rewards=4)
(LANTERN,) = YSOLDE.items


def box_of(name, sheet=YSOLDE):
    return Order("add_box", trait=trait(sheet, name).id)


def improving(*traits):
    return Order("improve_item", item=LANTERN.id, traits=traits)


def shares(item):
    return [(each.category, each.name, each.boxes) for each in item.traits]


def test_the_award_counts_checked_life():
    assert award(YSOLDE) == 4


def test_a_box():
    bought = buy(YSOLDE, box_of("Wry"), RULES)
    assert bought.sheet == replace(edited(YSOLDE, "Wry", boxes=2), rewards=1)
    assert (bought.what, bought.name) == ("a box of Wry", "Wry")


def test_a_new_trait():
    order = Order("new_trait", " Rivers ", Category.PERSONALITY, Tag.STRENGTH)
    bought = buy(YSOLDE, order, RULES)
    new = Trait(Category.PERSONALITY, "Rivers", 1, tag=Tag.STRENGTH)
    assert bought.sheet.under(Category.PERSONALITY) == (*YSOLDE.under(Category.PERSONALITY), new)
    assert (bought.what, bought.name) == ("the new trait Rivers", "Rivers")


def test_a_new_item_shares_three_boxes():
    bought = buy(YSOLDE, Order("new_item", "Rope", traits=(("Long", 2), ("Strong", 1))), RULES)
    assert [item.name for item in bought.sheet.items] == ["Lantern of Ash", "Rope"]
    assert shares(bought.sheet.items[1]) == [("treasure", "Long", 2), ("treasure", "Strong", 1)]
    assert (bought.what, bought.name) == ("the new item Rope", "Rope")


def test_an_item_improves_in_old_traits_and_new():
    two_items = buy(YSOLDE, Order("new_item", "Rope", traits=(("Long", 3),)), RULES).sheet
    bought = buy(two_items, improving(("never gutters", 1), ("Warm", 1)), RULES)
    lantern, rope = bought.sheet.items
    assert [share[1:] for share in shares(lantern)] == [
        ("Shows Hidden Doors", 2),
        ("Never Gutters", 2),
        ("Warm", 1),
    ]
    assert (rope, bought.what) == (two_items.items[1], "2 boxes for Lantern of Ash")


@pytest.mark.parametrize(
    ("had", "boxes"),
    [(["Giant's Bane"], [3]), (["Giant’s Bane", "Giant's Bane"], [3, 1])],
)
def test_the_curl_of_an_apostrophe_makes_no_new_trait_of_an_item(had, boxes):
    axe = replace(LANTERN, traits=tuple(Trait(Category.TREASURE, name, 1) for name in had))
    bought = buy(replace(YSOLDE, items=(axe,)), improving(("giant’s bane", 2)), RULES)
    assert [each.boxes for each in bought.sheet.items[0].traits] == boxes


@pytest.mark.parametrize(
    ("checked", "left", "what"), [(1, 0, "1 Life box"), (3, 1, "2 Life boxes")]
)
def test_healing(checked, left, what):
    bought = buy(edited(YSOLDE, "Life", checked=checked), Order("heal"), RULES)
    assert (bought.sheet.life.checked, bought.sheet.rewards) == (left, 1)
    assert bought.what == f"healing for {what}"


def test_life_grows_within_the_campaigns_limit():
    limited = Ruleset(life_growth=1)
    assert buy(YSOLDE, box_of("Life"), RULES, life_grown=9).sheet.life.boxes == 5
    assert buy(YSOLDE, box_of("Life"), limited).sheet.life.boxes == 5
    assert buy(YSOLDE, box_of("Wry"), limited, life_grown=1).sheet.rewards == 1
    assert problem(buy, YSOLDE, box_of("Life"), limited, life_grown=1)[1:3] == (
        "life_growth",
        "In this campaign Life grows by at most 1 box between stories.",
    )


def test_each_unavailable_purchase_says_why():
    codes = {kind: getattr(unavailable(RICH, kind), "code", None) for kind in PURCHASES}
    assert codes == dict.fromkeys(PURCHASES) | {"improve_item": "no_item", "heal": "unhurt"}


REFUSED = [
    (
        STORMAN,
        Order("heal"),
        "no_rewards: Storman the Bold has no Reward points. Stories earn them.",
    ),
    (RICH, Order("heal"), "unhurt: Storman the Bold has no checked Life box to heal."),
    (RICH, improving(), "no_item: Storman the Bold has no item to improve."),
    (
        YSOLDE,
        Order("new_trait", "More", Category.LIFE),
        "one_life: There is never a second Life trait. Add a box to Life instead.",
    ),
    (
        YSOLDE,
        Order("new_trait", "Gold", Category.TREASURE),
        "loose_treasure: Treasure is bought as a new or an improved item.",
    ),
    (
        YSOLDE,
        Order("new_trait", "rivers", Category.KNOWLEDGE),
        "has_trait: Ysolde Marrow already has rivers. Add a box instead.",
    ),
    (
        YSOLDE,
        box_of("Never Gutters"),
        "not_own_trait: Never Gutters is an item’s trait. Improve the item.",
    ),
    (
        YSOLDE,
        Order("new_item", "lantern of ash", traits=(("Hot", 3),)),
        "has_item: Ysolde Marrow already has lantern of ash. Improve it instead.",
    ),
    (
        YSOLDE,
        improving(("Hot", 3)),
        "wrong_boxes: Share exactly 2 boxes among the item’s traits, not 3.",
    ),
    (
        edited(YSOLDE, "Wry", boxes=200),
        box_of("Wry"),
        "bad_boxes: “Wry” has 201 boxes; a trait has from 1 to 200.",
    ),
]


@pytest.mark.parametrize(("sheet", "order", "refusal"), REFUSED)
def test_what_the_rules_refuse(sheet, order, refusal):
    assert problem(buy, sheet, order, RULES) == (409, *refusal.split(": "), "rewards", None)


@pytest.mark.parametrize(
    ("order", "code", "detail", "field"),
    [
        (Order("new_trait", "Wit"), "required", "Choose the new trait’s category.", "category"),
        (Order("add_box"), "unknown_trait", "Choose one of Ysolde Marrow’s traits.", "trait"),
        (Order("improve_item"), "unknown_item", "Choose one of Ysolde Marrow’s items.", "item"),
    ],
)
def test_an_incomplete_order_names_its_field(order, code, detail, field):
    assert problem(buy, YSOLDE, order, RULES) == (400, code, detail, None, field)


def test_an_unknown_purchase_lists_the_five():
    detail = "A Reward buys one of: add_box, new_trait, new_item, improve_item, heal."
    refusal = (400, "unknown_purchase", detail, "rewards", "kind")
    assert problem(buy, YSOLDE, Order("wish"), RULES) == refusal


@pytest.mark.parametrize(
    ("order", "treasure", "words"),
    [
        (box_of("Wry"), False, "Wry becomes an encounter: +2 stones for the GM."),
        (box_of("Rivers"), False, "No new encounter: +1 stone for the GM."),
        (
            box_of("Life"),
            False,
            "No new encounter: +1 stone for the GM, the cap rises to 5, "
            "and so does each story’s award.",
        ),
        (
            improving(("Hot", 2)),
            False,
            "The next story is no harder: no new encounter, and no stones for the GM.",
        ),
        (improving(("Hot", 2)), True, "Hot becomes an encounter: +2 stones for the GM."),
    ],
)
def test_the_effect_on_the_next_story(order, treasure, words):
    ruleset = Ruleset(treasure_in_plan=treasure)
    assert effect(YSOLDE, buy(YSOLDE, order, ruleset).sheet, ruleset) == words


def test_an_effect_can_be_foreseen_with_no_point_to_spend():
    words = foresee(STORMAN, box_of("Intimidate", STORMAN), RULES)
    assert words == "Intimidate becomes an encounter: +2 stones for the GM."
