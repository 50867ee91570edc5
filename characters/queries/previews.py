"""What a sheet would ask of the GM, before it is saved."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from campaigns.core.access import require_gm
from campaigns.models.campaign import Membership
from heartbreaker.rules import categories, planner
from heartbreaker.rules.budget import budget_warnings
from heartbreaker.rules.errors import Invalid
from heartbreaker.rules.notation import Reading, read, unknown_categories
from heartbreaker.rules.ruleset import Ruleset
from heartbreaker.rules.sheet import Sheet
from heartbreaker.rules.validation import require_category

MAX_UNKNOWN = 30


@dataclass(frozen=True)
class Demand:
    """`arithmetic` is where the stones come from."""

    encounters: int
    stones: int
    arithmetic: str
    cap: int


@dataclass(frozen=True)
class Preview:
    sheet: Sheet
    titles: tuple[str, ...]
    warnings: list[str]
    demand: Demand


@dataclass(frozen=True)
class Filing:
    """What to do with labels that are no category: add them, or read each under a key."""

    added: tuple[str, ...] = ()
    filed: Mapping[str, str] = field(default_factory=dict)


def demand_of(sheet: Sheet, ruleset: Ruleset) -> Demand:
    boxes = [trait.boxes for trait in planner.required_encounters(sheet, ruleset)]
    return Demand(len(boxes), sum(boxes), planner.arithmetic(boxes), planner.cap(sheet))


def preview(viewer: Membership, reading: Reading) -> Preview:
    return _preview(reading, viewer.campaign.rules)


def previews(viewer: Membership, text: str, filing: Filing | None = None) -> list[Preview]:
    filing, ruleset = filing or Filing(), viewer.campaign.rules
    if filing.added:
        require_gm(viewer, "add a category")
    try:
        for key in filing.filed.values():
            require_category(key, ruleset.categories)
        readings = read(text, categories.adding(ruleset, filing.added).categories, filing.filed)
    except Invalid as problem:
        problem.field = "sheet"
        raise
    ruleset = categories.adding_for(ruleset, filing.added, [each.sheet for each in readings])
    return [_preview(reading, ruleset) for reading in readings]


def unknown_labels(viewer: Membership, text: str) -> list[str]:
    return unknown_categories(text, viewer.campaign.rules.categories)[:MAX_UNKNOWN]


def _preview(reading: Reading, ruleset: Ruleset) -> Preview:
    sheet = replace(reading.sheet, categories=ruleset.known_categories).in_order()
    warnings = [*reading.warnings, *budget_warnings(sheet, ruleset)]
    return Preview(sheet, reading.titles, warnings, demand_of(sheet, ruleset))
