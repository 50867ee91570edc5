"""The options that a campaign may set."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from heartbreaker.rules.sheet import USUAL, Categories, NamedCategory, category_name

SUGGESTED_BUDGET = {
    "personality": 4,
    "childhood_history": 2,
    "adult_history": 2,
    "profession": 2,
    "connections": 4,
    "knowledge": 4,
    "powers_and_skills": 6,
    "life": 4,
}
_LISTS = ("categories", "kept_categories")


@dataclass(frozen=True)
class Ruleset:
    budget: dict[str, int] = field(default_factory=SUGGESTED_BUDGET.copy)
    strict_budget: bool = False
    treasure_in_plan: bool = False
    refresh: Literal["story", "session"] = "story"
    life_growth: int | None = None
    foe_target: Literal[2, 3, 4] = 4
    dice: Literal["server", "typed"] = "server"
    ratings: Literal["all", "good_evil", "none"] = "all"
    categories: tuple[NamedCategory, ...] = USUAL
    kept_categories: tuple[NamedCategory, ...] = ()
    """No longer on offer, or brought by a character from elsewhere: some sheets still have them."""
    honour: bool = False

    @property
    def known_categories(self) -> Categories:
        """Every category that a sheet here may have, those on offer first."""
        named = (*self.categories, *self.kept_categories)
        keys = {each.key for each in named}
        return (*named, *(each for each in USUAL if each.key not in keys))

    def category_name(self, key: str) -> str:
        return category_name(key, self.known_categories)

    @classmethod
    def load(cls, stored: Mapping[str, Any]) -> "Ruleset":
        """Options that were checked before they were stored; one added since takes its default."""
        lists = {
            key: tuple(NamedCategory(**c) for c in stored[key]) for key in _LISTS if key in stored
        }
        return cls(**{**stored, **lists})

    def dump(self) -> dict[str, Any]:
        return {key: list(v) if key in _LISTS else v for key, v in asdict(self).items()}
