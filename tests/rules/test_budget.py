from dataclasses import replace

import pytest

from heartbreaker.resources import SEEDS
from heartbreaker.rules.budget import budget_warnings, require_budget
from heartbreaker.rules.ruleset import Ruleset
from heartbreaker.rules.sheet import Ratings
from tests.rules.refusals import problem
from tests.rules.sheets import BJORN, STORMAN, YSOLDE, sheet

STORMAN_WARNINGS = [
    "Adult History has 4 boxes; the budget is 2.",
    "No Personality trait is marked as a Strength.",
    "No Personality trait is marked as a Weakness.",
]


def test_the_games_own_example_departs_from_its_budget():
    assert budget_warnings(STORMAN, Ruleset()) == STORMAN_WARNINGS


def test_treasure_is_outside_the_budget():
    assert budget_warnings(YSOLDE, Ruleset()) == []
    assert budget_warnings(BJORN, Ruleset()) == ["Life has 5 boxes; the budget is 4."]


def test_a_budget_asks_for_both_tags_only_if_it_has_room():
    wry = sheet("Ann\nPersonality: Wry (Strength) [ ]\nLife [ ]")
    assert budget_warnings(wry, Ruleset(budget={"personality": 1, "life": 1})) == []
    assert budget_warnings(wry, Ruleset(budget={"personality": 2, "life": 1})) == [
        "Personality has 1 box; the budget is 2.",
        "No Personality trait is marked as a Weakness.",
    ]


@pytest.mark.parametrize(("option", "points"), [("all", 10), ("good_evil", 3), ("none", None)])
def test_only_the_ratings_in_play_are_counted(option, points):
    warnings = budget_warnings(
        replace(YSOLDE, ratings=Ratings(1, 2, 3, 4)), Ruleset(ratings=option)
    )
    assert warnings == [f"The ratings in play come to {points}; the budget is 4."] * bool(points)


def test_only_a_strict_budget_refuses():
    strict = Ruleset(strict_budget=True)
    require_budget(STORMAN, Ruleset())
    require_budget(YSOLDE, strict)
    lead = "Storman the Bold must match the budget before a first story."
    detail = " ".join([lead, *STORMAN_WARNINGS])
    assert problem(require_budget, STORMAN, strict) == (
        409,
        "over_budget",
        detail,
        "characters",
        None,
    )


def test_ready_made_characters_are_within_the_budget():
    texts = [file.read_text(encoding="utf-8") for file in (SEEDS / "characters").iterdir()]
    assert len(texts) >= 6
    assert [budget_warnings(sheet(text), Ruleset()) for text in texts] == [[]] * len(texts)
