from dataclasses import replace

import pytest

from heartbreaker.rules.errors import Invalid
from heartbreaker.rules.ruleset import Ruleset
from heartbreaker.rules.sheet import Category, Item, Ratings, Sheet, Tag, Trait
from heartbreaker.rules.text import one_line, prose
from heartbreaker.rules.validation import require_category, valid_sheet
from tests.rules.refusals import problem
from tests.rules.sheets import YSOLDE, edited

(LANTERN,) = YSOLDE.items
LIFE = Trait(Category.LIFE, "Life", 4)


def with_lore(traits):
    return Sheet("Ann", (*(Trait(Category.KNOWLEDGE, f"Lore {n}", 1) for n in range(traits)), LIFE))


def with_item(**fields):
    return replace(YSOLDE, items=(replace(LANTERN, **fields),))


def test_names_are_tidied_and_traits_put_in_order():
    wit = Trait(Category.PERSONALITY, " Dry\u00a0 Wit ", 1)
    rope = Item(" Rope ", (Trait(Category.TREASURE, " Long ", 1),))
    tidy = valid_sheet(Sheet("  Ann\n", (LIFE, wit), (rope,)))
    assert (tidy.name, tidy.items[0].name) == ("Ann", "Rope")
    assert [trait.name for trait in tidy.all_traits] == ["Dry Wit", "Life", "Long"]


@pytest.mark.parametrize(
    "sheet",
    [
        with_lore(299),
        edited(YSOLDE, "Wry", boxes=200, checked=200),
        edited(YSOLDE, "Wry", name="Rivers"),
        replace(YSOLDE, ratings=Ratings(40, 0, 0, 0), rewards=100_000),
    ],
)
def test_a_sheet_may_reach_each_limit(sheet):
    assert valid_sheet(sheet) == sheet


def test_only_the_dead_have_no_life_left():
    dead = edited(YSOLDE, "Life", checked=4)
    assert valid_sheet(dead, living=False) == dead


RATINGS = "Each rating is 0 or more, and together they come to at most 40."
ONE_LIFE = "A sheet has exactly one Life trait, and it is named Life."
REFUSED = [
    (with_lore(300), "too_many_traits", "A sheet holds at most 300 traits."),
    (edited(YSOLDE, "Wry", boxes=0), "bad_boxes", "“Wry” has 0 boxes; a trait has from 1 to 200."),
    (
        edited(YSOLDE, "Wry", boxes=201),
        "bad_boxes",
        "“Wry” has 201 boxes; a trait has from 1 to 200.",
    ),
    (edited(YSOLDE, "Wry", checked=2), "bad_checked", "“Wry” cannot have 2 of 1 boxes checked."),
    (edited(YSOLDE, "Wry", checked=-1), "bad_checked", "“Wry” cannot have -1 of 1 boxes checked."),
    (
        edited(YSOLDE, "Rivers", tag=Tag.STRENGTH),
        "bad_tag",
        "“Rivers” is not in Personality, so it cannot be a Strength or a Weakness.",
    ),
    (edited(YSOLDE, "Wry", name="PROUD"), "named_twice", "“PROUD” is named twice in Personality."),
    (
        with_item(traits=LANTERN.traits * 2),
        "named_twice",
        "“Shows Hidden Doors” is named twice in Lantern of Ash.",
    ),
    (
        replace(YSOLDE, items=(LANTERN, LANTERN)),
        "named_twice",
        "“Lantern of Ash” is named twice in the Treasure.",
    ),
    (with_item(traits=()), "empty_item", "The item “Lantern of Ash” needs at least one trait."),
    (
        edited(YSOLDE, "Wry", category=Category.TREASURE),
        "loose_treasure",
        "A trait of Treasure belongs to an item.",
    ),
    (
        edited(YSOLDE, "Life"),
        "no_life",
        "“Ysolde Marrow” has no Life, such as “Life [ ][ ][ ][ ]”.",
    ),
    (edited(YSOLDE, "Life", name="Blood"), "one_life", ONE_LIFE),
    (edited(YSOLDE, "Wry", category=Category.LIFE), "one_life", ONE_LIFE),
    (
        edited(YSOLDE, "Life", checked=4),
        "no_life_left",
        "A living character has an unchecked Life box: only a conflict takes the last.",
    ),
    (replace(YSOLDE, ratings=Ratings(-1)), "bad_ratings", RATINGS),
    (replace(YSOLDE, ratings=Ratings(38)), "bad_ratings", RATINGS),
    (replace(YSOLDE, rewards=-1), "bad_rewards", "Rewards run from 0 to 100,000."),
    (replace(YSOLDE, rewards=100_001), "bad_rewards", "Rewards run from 0 to 100,000."),
]


@pytest.mark.parametrize(("sheet", "code", "detail"), REFUSED, ids=[row[1] for row in REFUSED])
def test_what_is_not_a_sheet(sheet, code, detail):
    assert problem(valid_sheet, sheet) == (400, code, detail, "characters", None)


@pytest.mark.parametrize(
    ("sheet", "field", "detail"),
    [
        (replace(YSOLDE, name=" "), "name", "The name cannot be empty."),
        (edited(YSOLDE, "Wry", name=""), "trait_name", "The trait name cannot be empty."),
        (with_item(name=""), "item_name", "The item name cannot be empty."),
    ],
)
def test_everything_has_a_name(sheet, field, detail):
    assert problem(valid_sheet, sheet) == (400, "required", detail, None, field)


def test_typed_text_is_made_alike():
    assert one_line("Ne\u0301ill", "name") == "Néill"
    assert one_line("", "name", required=False) == prose(" ", "notes") == ""
    assert prose(" a\r\nb\rc\n", "notes") == "a\nb\nc"
    assert one_line("x" * 200, "name") == "x" * 200


def test_indented_lines_keep_their_places_beside_each_other():
    assert prose("\n  - rope\r\n\r\n  - lamp\n    - oil\n ", "notes") == "- rope\n\n- lamp\n  - oil"
    assert prose("\tMira\n\tTam", "notes") == "Mira\nTam"
    assert prose("- lamp\n \n  - oil", "notes") == "- lamp\n \n  - oil"


def test_text_that_cannot_be_stored_is_refused():
    long = "The notes has 20,001 characters; the limit is 20,000."
    control = "The name holds a control character."
    assert problem(prose, "x" * 20_001, "notes") == (400, "too_long", long, None, "notes")
    assert problem(one_line, "a\x00", "name") == (400, "bad_text", control, None, "name")
    assert problem(prose, "", "notes", required=True)[1] == "required"


def test_a_missing_category_names_each_of_the_others_once():
    with pytest.raises(Invalid) as refusal:
        require_category("doom", Ruleset().categories * 2)
    assert refusal.value.detail.count("knowledge") == 1
