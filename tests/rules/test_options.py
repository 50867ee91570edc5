from dataclasses import fields
from typing import get_args

import pytest

from heartbreaker.rules.errors import Invalid
from heartbreaker.rules.options import OPTIONS, OneOf, change_options, differences
from heartbreaker.rules.ruleset import SUGGESTED_BUDGET, Ruleset
from heartbreaker.rules.sheet import Category

DEFAULT = Ruleset()
CATEGORIES = (
    "personality, childhood_history, adult_history, profession, connections, knowledge, "
    "powers_and_skills, life"
)


def refused(changes):
    with pytest.raises(Invalid) as caught:
        change_options(DEFAULT, changes)
    assert caught.value.rule == "options"
    return caught.value.code, caught.value.field, caught.value.detail


def test_the_defaults_are_the_games_own():
    assert DEFAULT.dump() == {
        "budget": dict(zip(CATEGORIES.split(", "), [4, 2, 2, 2, 4, 4, 6, 4], strict=True)),
        "strict_budget": False,
        "treasure_in_plan": False,
        "refresh": "story",
        "life_growth": None,
        "foe_target": 4,
        "dice": "server",
        "ratings": "all",
        "categories": [
            {"key": key, "name": Category(key).label} for key in CATEGORIES.split(", ")[:-1]
        ],
        "kept_categories": [],
        "honour": False,
    }


def test_an_option_missing_from_storage_takes_its_default():
    assert Ruleset.load({"dice": "typed"}) == Ruleset(dice="typed")


def test_the_table_of_options_agrees_with_the_ruleset():
    types = {field.name: field.type for field in fields(Ruleset)}
    assert sorted(option.key for option in OPTIONS) == sorted(types)
    for option in OPTIONS:
        if isinstance(option, OneOf):
            values = [choice.value for choice in option.choices]
            assert values[0] == getattr(DEFAULT, option.key)
            assert set(values) == set(get_args(types[option.key]) or (False, True))


def test_three_options_are_fixed_for_a_session_and_the_rest_for_a_story():
    assert {o.key for o in OPTIONS if o.fixed_for != "story"} == {"dice", "ratings", "refresh"}
    assert {o.fixed_for for o in OPTIONS} == {"session", "story"}


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("dice", "typed"),
        ("foe_target", 2),
        ("strict_budget", True),
        ("life_growth", 0),
        ("life_growth", 200),
        ("life_growth", None),
    ],
)
def test_a_change_leaves_the_other_options_alone(key, value):
    current = {"ratings": "none", "life_growth": 3}
    assert change_options(Ruleset(**current), {key: value}) == Ruleset(**current | {key: value})


def test_a_budget_changes_only_in_the_categories_named():
    current = change_options(DEFAULT, {"budget": {"knowledge": 0}})
    changed = change_options(current, {"budget": {"life": 1}})
    assert changed.budget == SUGGESTED_BUDGET | {"knowledge": 0, "life": 1}
    assert current.budget["life"] == SUGGESTED_BUDGET["life"] == 4


@pytest.mark.parametrize("changes", [None, [], "dice", 4])
def test_options_must_be_named(changes):
    detail = "The ruleset must name options and their values."
    assert refused(changes) == ("bad_option", "ruleset", detail)


def test_an_unknown_option_is_refused_with_the_known_ones():
    assert refused({"die": "typed"}) == (
        "unknown_option",
        "ruleset",
        "There is no option 'die'. The options are: dice, foe_target, ratings, refresh, "
        "treasure_in_plan, honour, life_growth, strict_budget, categories, kept_categories, "
        "budget.",
    )


@pytest.mark.parametrize(
    ("key", "value", "allowed"),
    [
        ("dice", "real", "server, typed"),
        ("dice", ["typed"], "server, typed"),
        ("foe_target", 5, "4, 3, 2"),
        ("foe_target", 4.0, "4, 3, 2"),
        ("foe_target", "4", "4, 3, 2"),
        ("strict_budget", 1, "false, true"),
        ("strict_budget", None, "false, true"),
    ],
)
def test_a_value_must_be_one_of_the_choices(key, value, allowed):
    detail = f"The option {key} must be one of: {allowed}."
    assert refused({key: value}) == ("bad_option", key, detail)


@pytest.mark.parametrize("value", [-1, 201, True, 1.0, "1"])
def test_a_limit_is_a_whole_number_in_range(value):
    detail = "Life growth must be a whole number from 0 to 200."
    assert refused({"life_growth": value}) == ("bad_option", "life_growth", detail)


@pytest.mark.parametrize(
    ("budget", "detail"),
    [
        (28, "The budget must give a number of boxes for each category."),
        ({"treasure": 3}, f"The budget has no category 'treasure'. It has: {CATEGORIES}."),
        ({"life": 0}, "The budget for Life must be a whole number from 1 to 200."),
        ({"knowledge": -1}, "The budget for Knowledge must be a whole number from 0 to 200."),
    ],
)
def test_a_bad_budget_is_refused(budget, detail):
    assert refused({"budget": budget}) == ("bad_option", "budget", detail)


def test_differences_name_the_new_values():
    changed = change_options(DEFAULT, {"foe_target": 3, "life_growth": 0, "budget": {"life": 5}})
    assert differences(DEFAULT, DEFAULT) == []
    assert differences(DEFAULT, changed) == [
        "Opposition: Grim",
        "Life growth: At most 0",
        "Starting budget: Personality 4, Childhood History 2, Adult History 2, Profession 2, "
        "Connections 4, Knowledge 4, Powers and Skills 6, Life 5",
    ]
    assert differences(Ruleset(life_growth=2), DEFAULT) == ["Life growth: No limit"]
