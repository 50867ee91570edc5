"""A sheet laid out as a form, category by category, with the budget counting down."""

from dataclasses import dataclass
from typing import Any

from characters.queries.pages import shown_ratings
from characters.queries.previews import demand_of
from characters.queries.versions import Version
from heartbreaker.rules.budget import RATING_POINTS, allowance, budget_warnings, budgeted
from heartbreaker.rules.ratings import ratings_in_play
from heartbreaker.rules.ruleset import Ruleset
from heartbreaker.rules.sheet import Category, Sheet, Tag, Trait, total_boxes
from heartbreaker.rules.validation import MAX_BOXES, MAX_RATINGS

MOST_LINES = 8

# What to ask a newcomer, and examples for the empty rows.
GUIDE: dict[str, tuple[str, tuple[str, ...]]] = {
    Category.PERSONALITY: (
        "What are they like? Mark at least one Strength and one Weakness.",
        ("Patient", "Proud"),
    ),
    Category.CHILDHOOD_HISTORY: ("What shaped them early?", ("Raised on a Barge",)),
    Category.ADULT_HISTORY: ("What have they done, or survived?", ("Broke an Oath",)),
    Category.PROFESSION: ("How do they earn their bread?", ("Lamplighter",)),
    Category.CONNECTIONS: (
        "Who matters to them, for good or ill? Say how in brackets.",
        ("Tam the Ferryman (Ally)", "The Grey Abbot (Enemy)"),
    ),
    Category.KNOWLEDGE: ("What do they know that others don’t?", ("Rivers", "Saints’ Days")),
    Category.POWERS_AND_SKILLS: (
        "What can they do, by magic or by practice?",
        ("Speak with the Drowned", "Pole a Boat"),
    ),
    Category.LIFE: (
        "What a lost conflict costs. More Life earns more Rewards, and lets the GM hit harder.",
        (),
    ),
}
OWN_GUIDE = ("One of this campaign’s own categories.", ("",))
EXAMPLE_TAGS = {"Patient": Tag.STRENGTH, "Proud": Tag.WEAKNESS}


@dataclass(frozen=True)
class FormSection:
    category: str
    advice: str
    budget: int
    left: int
    rows: list[tuple[Trait, str]]
    """Each with its placeholder."""
    name: str = ""

    @property
    def new_row(self) -> Trait:
        return Trait(self.category, "", 1)

    @property
    def lines(self) -> range:
        """On paper: room for the whole budget in one-box traits."""
        return range(min(max(self.budget, 1), MOST_LINES))


def blank(ruleset: Ruleset) -> Version:
    life = Trait(Category.LIFE, "Life", max(1, allowance(Category.LIFE, ruleset)))
    ratings = ratings_in_play(None, ruleset.ratings)
    return Version(Sheet("", (life,), ratings=ratings, categories=ruleset.known_categories))


def form_layout(version: Version, ruleset: Ruleset) -> dict[str, Any]:
    sheet = version.sheet
    sections = [_section(sheet, category, ruleset) for category in budgeted(ruleset, sheet)]
    ratings = shown_ratings(sheet, ruleset)
    return {
        "version": version,
        "sections": sections,
        "boxes_left": sum(section.left for section in sections),
        "ratings": ratings,
        "points_left": RATING_POINTS - sum(ratings.values()),
        "demand": demand_of(sheet, ruleset),
        "warnings": budget_warnings(sheet, ruleset) if sheet.name else [],
        "item_row": Trait(Category.TREASURE, "", 1),
        "most_boxes": MAX_BOXES,
        "most_points": MAX_RATINGS,
    }


def _section(sheet: Sheet, category: str, ruleset: Ruleset) -> FormSection:
    advice, examples = GUIDE.get(category, OWN_GUIDE)
    traits, budget = sheet.under(category), allowance(category, ruleset)
    rows = [(trait, "") for trait in traits]
    if not sheet.name:
        for example in examples[:budget]:
            rows.append(
                (
                    Trait(category, "", 1, tag=EXAMPLE_TAGS.get(example)),
                    example and f"e.g. {example}",
                )
            )
    return FormSection(
        category,
        advice,
        budget,
        budget - total_boxes(traits),
        rows,
        ruleset.category_name(category),
    )
