"""What the pages of a story no longer use."""

from heartbreaker.rules.prep.drafting import Idea
from heartbreaker.rules.prep.prompts import SLANTS, Slant
from heartbreaker.rules.sheet import Category

SUITS = {
    f"{category}:{slant}": (category, slant)
    for category in Category
    for slant in (Slant.ANY, *SLANTS.get(category, ()))
}
LABELS = {
    value: category.label if slant is Slant.ANY else f"{category.label}: {slant.title()}"
    for value, (category, slant) in SUITS.items()
}


def offered_for(ideas: dict[int, Idea], encounter: int) -> Idea | None:
    return ideas.get(encounter)
