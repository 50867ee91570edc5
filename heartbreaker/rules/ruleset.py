"""The options that a campaign may set."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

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

    @classmethod
    def load(cls, stored: Mapping[str, Any]) -> "Ruleset":
        """Options that were checked before they were stored; one added since takes its default."""
        return cls(**stored)

    def dump(self) -> dict[str, Any]:
        return asdict(self)
