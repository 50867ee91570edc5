"""The kinds of ruleset option: how each is read, changed and described."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

from heartbreaker.rules import categories
from heartbreaker.rules.budget import allowance, budgeted
from heartbreaker.rules.errors import Invalid
from heartbreaker.rules.ruleset import Ruleset
from heartbreaker.rules.sheet import Categories, Category
from heartbreaker.rules.validation import MAX_BOXES


@dataclass(frozen=True)
class Choice:
    value: bool | int | str
    label: str
    effect: str


@dataclass(frozen=True)
class Option(ABC):
    key: str
    label: str
    explanation: str
    fixed_for: Literal["session", "story"]
    """A change waits for the next of these: one that is under way keeps what it began with."""

    @abstractmethod
    def read(self, value: object, current: Ruleset) -> object:
        """The value to store, or `Invalid`."""

    @abstractmethod
    def describe(self, ruleset: Ruleset) -> str:
        """The option's value in a few words."""

    def change(self, value: object, current: Ruleset) -> Ruleset:
        changed: dict[str, Any] = {self.key: self.read(value, current)}
        return replace(current, **changed)

    def invalid(self, detail: str) -> Invalid:
        return Invalid("bad_option", detail, rule="options", field=self.key)

    def boxes(self, value: object, what: str, least: int) -> int:
        # By type rather than by isinstance, since True would pass for 1.
        if type(value) is not int or not least <= value <= MAX_BOXES:
            raise self.invalid(f"{what} must be a whole number from {least} to {MAX_BOXES}.")
        return value


@dataclass(frozen=True)
class OneOf(Option):
    choices: tuple[Choice, ...]

    def read(self, value: object, current: Ruleset) -> object:
        if any(type(value) is type(c.value) and value == c.value for c in self.choices):
            return value
        allowed = ", ".join(str(choice.value).lower() for choice in self.choices)
        raise self.invalid(f"The option {self.key} must be one of: {allowed}.")

    def describe(self, ruleset: Ruleset) -> str:
        return next(c.label for c in self.choices if c.value == getattr(ruleset, self.key))


@dataclass(frozen=True)
class Limit(Option):
    """A number of boxes, or None for no limit."""

    def read(self, value: object, current: Ruleset) -> int | None:
        return None if value is None else self.boxes(value, self.label, least=0)

    def describe(self, ruleset: Ruleset) -> str:
        limit = getattr(ruleset, self.key)
        return "No limit" if limit is None else f"At most {limit}"


@dataclass(frozen=True)
class Budget(Option):
    """Boxes for each category. One that is left out keeps what it had."""

    def read(self, value: object, current: Ruleset) -> dict[str, int]:
        if not isinstance(value, Mapping):
            raise self.invalid("The budget must give a number of boxes for each category.")
        # A whole budget may be sent back together with a list that has lost a category.
        gone = {each.key for each in current.known_categories} - set(current.budget)
        given = {
            key: self._category(key, n, current) for key, n in value.items() if key not in gone
        }
        return current.budget | given

    def describe(self, ruleset: Ruleset) -> str:
        return ", ".join(
            f"{ruleset.category_name(key)} {allowance(key, ruleset)}" for key in budgeted(ruleset)
        )

    def _category(self, key: str, boxes: object, current: Ruleset) -> int:
        if key not in current.budget:
            known = ", ".join(budgeted(current))
            raise self.invalid(f"The budget has no category {key!r}. It has: {known}.")
        # No sheet could match a budget without Life.
        least = 1 if key == Category.LIFE else 0
        return self.boxes(boxes, f"The budget for {current.category_name(key)}", least)


@dataclass(frozen=True)
class Offered(Option):
    """The whole list of categories, in order. The budget follows it."""

    def read(self, value: object, current: Ruleset) -> Categories:
        return categories.listed(value, current)

    def change(self, value: object, current: Ruleset) -> Ruleset:
        return categories.offering(current, self.read(value, current))

    def describe(self, ruleset: Ruleset) -> str:
        return ", ".join(each.name for each in getattr(ruleset, self.key)) or "None"


@dataclass(frozen=True)
class Kept(Offered):
    """It follows from other changes, and is read so that a whole ruleset can be sent back."""

    def change(self, value: object, current: Ruleset) -> Ruleset:
        return categories.keeping(current, self.read(value, current))
