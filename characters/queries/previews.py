"""What a sheet would ask of the GM, before it is saved."""

from dataclasses import dataclass, replace

from campaigns.models.campaign import Membership
from heartbreaker.rules import planner
from heartbreaker.rules.budget import budget_warnings
from heartbreaker.rules.errors import Invalid
from heartbreaker.rules.notation import Reading, read
from heartbreaker.rules.ruleset import Ruleset
from heartbreaker.rules.sheet import Sheet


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


def demand_of(sheet: Sheet, ruleset: Ruleset) -> Demand:
    boxes = [trait.boxes for trait in planner.required_encounters(sheet, ruleset)]
    return Demand(len(boxes), sum(boxes), planner.arithmetic(boxes), planner.cap(sheet))


def preview(viewer: Membership, reading: Reading) -> Preview:
    ruleset = viewer.campaign.rules
    sheet = replace(reading.sheet, categories=ruleset.known_categories).in_order()
    warnings = [*reading.warnings, *budget_warnings(sheet, ruleset)]
    return Preview(sheet, reading.titles, warnings, demand_of(sheet, ruleset))


def previews(viewer: Membership, text: str) -> list[Preview]:
    try:
        return [
            preview(viewer, reading) for reading in read(text, viewer.campaign.rules.categories)
        ]
    except Invalid as problem:
        problem.field = "sheet"
        raise
