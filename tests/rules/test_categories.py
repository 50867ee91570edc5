"""A campaign's own categories, as the rules and the notation know them."""

from dataclasses import asdict, replace

import pytest

from heartbreaker.rules import categories, notation
from heartbreaker.rules.budget import budget_warnings
from heartbreaker.rules.options import change_options
from heartbreaker.rules.ruleset import SUGGESTED_BUDGET, Ruleset
from heartbreaker.rules.sheet import USUAL, NamedCategory, Tag
from tests.rules.refusals import problem

OWN = change_options(
    Ruleset(),
    {
        "budget": {"faith": 3, "knowledge": 9},
        "categories": [
            {"name": "Faith"},
            {"key": "personality", "name": "Persönlichkeit"},
            {"key": "connections", "name": "Bonds"},
        ],
    },
)
TEXT = "Ann\nFaith: Sun [ ][ ]\nPersönlichkeit: Calm (Strength) [ ]\nLife [ ][ ][ ][ ]\n"


def offered(ruleset, *entries):
    return change_options(ruleset, {"categories": list(entries)})


def read(text, ruleset=OWN):
    (reading,) = notation.read(text, ruleset.categories)
    return reading.sheet


def test_the_budget_follows_the_list():
    assert OWN.budget == {"faith": 3, "personality": 4, "connections": 4, "life": 4}
    assert Ruleset.load(OWN.dump()) == change_options(Ruleset(), OWN.dump()) == OWN
    assert offered(OWN, *map(asdict, USUAL)).budget == SUGGESTED_BUDGET


def test_a_sheet_is_read_written_and_judged_by_the_campaigns_names():
    sheet = read(TEXT)
    assert [(t.category, t.tag) for t in sheet.traits][:2] == [
        ("faith", None),
        ("personality", Tag.STRENGTH),
    ]
    assert notation.write(sheet) == TEXT
    assert read("Ann\nPersonality: Calm (Strength) [ ]\n**FAITHS**\n- Sun ☐☐\nLife ☐☐☐☐") == sheet
    assert budget_warnings(sheet, OWN) == [
        "Faith has 2 boxes; the budget is 3.",
        "Persönlichkeit has 1 box; the budget is 4.",
        "Bonds has 0 boxes; the budget is 4.",
        "No Persönlichkeit trait is marked as a Weakness.",
    ]


def test_a_removed_category_is_unknown_to_the_notation():
    text = "Ann\nKnowledge: Ores [ ]\nOaths:\nTo the King [ ]\nknowledge: Fire [ ]\nLife [ ]"
    assert problem(read, text)[2] == (
        "Line 2: “Knowledge” is not a category. "
        "Use one of: Faith, Persönlichkeit, Bonds, Life, Treasure."
    )
    assert notation.unknown_categories(text, OWN.categories) == ["Knowledge", "Oaths"]


def test_a_character_may_share_a_categorys_name():
    assert read(TEXT.replace("Ann", "Faith")).name == "Faith"
    assert read(notation.write(replace(read(TEXT), name="Bonds"))).name == "Bonds"


def test_a_stored_sheet_outlasts_a_rename_and_a_removal():
    stored = notation.write_stored(read(TEXT))
    later = offered(offered(OWN, {"key": "faith", "name": "Creed"}), {"name": "Personality"})
    sheet = notation.read_stored(stored, later.known_categories)
    assert set(sheet.traits) == set(read(TEXT).traits)
    assert [heading for heading, _ in sheet.groups] == ["Personality", "Creed"]


def test_a_name_that_comes_back_has_its_old_key_and_a_new_one_never_takes_it():
    renamed = offered(OWN, {"key": "faith", "name": "Creed"})
    assert offered(offered(renamed), {"name": "creed"}).categories[0].key == "faith"
    assert offered(offered(renamed), {"name": "Faith"}).categories[0].key == "faith_2"


@pytest.mark.parametrize(
    ("name", "key"), [("Oaths & Vows", "oaths_and_vows"), ("信仰", "信仰"), ("Item", "item_2")]
)
def test_a_key_comes_from_the_name_and_heads_a_stored_row(name, key):
    ruleset = categories.adding(Ruleset(), [name])
    sheet = read(f"Ann\n{name}: Sun [ ]\nLife [ ]", ruleset)
    assert sheet.traits[0].category == key
    assert notation.read_stored(notation.write_stored(sheet)) == sheet


@pytest.mark.parametrize(
    ("listed", "cause"),
    [
        ("Faith", "must be a list"),
        ([{"key": "faith"}], "each with a name"),
        ([{"name": " "}], "cannot be empty"),
        ([{"name": "x" * 61}], "the limit is 60"),
        ([{"name": "Faith: Old"}], "cannot head a row"),
        ([{"name": "1. Faith"}], "cannot head a row"),
        ([{"name": "lives"}], "Every sheet has a row like"),
        ([{"name": "Treasure (old)"}], "Every sheet has a row like"),
        ([{"name": "Faith"}, {"name": "FAITHS"}], "already a category called"),
        ([{"key": "a", "name": "A"}, {"key": "a", "name": "B"}], "a key of its own"),
        ([{"key": "life", "name": "Health"}], "other than life"),
        ([{"key": "Two words", "name": "A"}], "a word in small letters"),
        ([{"name": f"Own {number}"} for number in range(21)], "at most 20"),
    ],
)
def test_a_bad_list_is_refused_with_its_cause(listed, cause):
    status, code, detail, _, field = problem(change_options, OWN, {"categories": listed})
    assert (status, code, field, cause in detail) == (400, "bad_option", "categories", True)


def test_twenty_of_its_own_may_stand_beside_the_seven():
    assert len(categories.adding(Ruleset(), [f"Own {n}" for n in range(20)]).categories) == 27


def test_a_copy_matches_categories_by_name_and_keeps_those_that_are_needed():
    own = offered(
        Ruleset(), {"key": "creed", "name": "Faith"}, {"name": "Oaths"}, {"name": "Debts"}
    )
    copy = categories.copied(replace(OWN, foe_target=3), own, {"creed", "oaths"})
    assert [each.key for each in copy.categories] == [
        "creed",
        "personality",
        "connections",
        "oaths",
    ]
    assert (copy.foe_target, copy.budget["creed"]) == (3, 3)
    assert copy.kept_categories == (NamedCategory("debts", "Debts"),)
