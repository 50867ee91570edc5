"""The starting budget, which is advice: how a sheet departs from it."""

from dataclasses import astuple

from heartbreaker.rules.errors import Refusal
from heartbreaker.rules.ruleset import Ruleset
from heartbreaker.rules.sheet import Category, Sheet, Tag, category_of, total_boxes
from heartbreaker.rules.wording import counted

RATING_POINTS = 4


def budgeted(ruleset: Ruleset, sheet: Sheet | None = None) -> list[str]:
    """The categories on offer, any others that the sheet has, and then Life."""
    named = (*ruleset.categories, *(sheet.used_categories if sheet else ()))
    return [*dict.fromkeys(category_of(each.key) for each in named), Category.LIFE]


def allowance(category: str, ruleset: Ruleset) -> int:
    return ruleset.budget.get(category, 0)


def budget_warnings(sheet: Sheet, ruleset: Ruleset) -> list[str]:
    return _boxes(sheet, ruleset) + _tags(sheet, ruleset) + _ratings(sheet, ruleset)


def require_budget(sheet: Sheet, ruleset: Ruleset) -> None:
    """Under `strict_budget`, a sheet must match before its first story."""
    if ruleset.strict_budget and (warnings := budget_warnings(sheet, ruleset)):
        detail = f"{sheet.name} must match the budget before a first story. {' '.join(warnings)}"
        raise Refusal("over_budget", detail, rule="characters")


def _boxes(sheet: Sheet, ruleset: Ruleset) -> list[str]:
    return [
        f"{ruleset.category_name(category)} has {counted(boxes, 'box')}; the budget is {budget}."
        for category in budgeted(ruleset, sheet)
        if (boxes := total_boxes(sheet.under(category))) != (budget := allowance(category, ruleset))
    ]


def _tags(sheet: Sheet, ruleset: Ruleset) -> list[str]:
    if allowance(Category.PERSONALITY, ruleset) < len(Tag):
        return []  # A budget with no room for both cannot ask for them.
    marked = {trait.tag for trait in sheet.traits}
    name = ruleset.category_name(Category.PERSONALITY)
    return [f"No {name} trait is marked as a {tag.title()}." for tag in Tag if tag not in marked]


def _ratings(sheet: Sheet, ruleset: Ruleset) -> list[str]:
    if sheet.ratings is None or ruleset.ratings == "none":
        return []
    points = sum(astuple(sheet.ratings))
    if ruleset.ratings == "good_evil":
        points = sheet.ratings.good + sheet.ratings.evil
    if points == RATING_POINTS:
        return []
    return [f"The ratings in play come to {points}; the budget is {RATING_POINTS}."]
