"""What each ruleset option means and may be set to.

The options page, the API's schema and the log all read this table, so a new option is one field
of `Ruleset` and one entry of `OPTIONS`.
"""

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


OPTIONS: tuple[Option, ...] = (
    OneOf(
        "dice",
        "Dice",
        "Who rolls the six-sided dice in a conflict.",
        "session",
        (
            Choice("server", "Rolled for you", "One tap rolls, and everybody sees the result."),
            Choice("typed", "Real dice", "Roll at the table and type in what came up."),
        ),
    ),
    OneOf(
        "foe_target",
        "Opposition",
        "Each stone that the GM spends is a die against a character. This is the face it needs.",
        "story",
        (
            Choice(4, "Even", "A 4 or more succeeds, as it does for the players."),
            Choice(3, "Grim", "A 3 or more succeeds: two dice in three."),
            Choice(2, "Deadly", "A 2 or more succeeds: five dice in six."),
        ),
    ),
    OneOf(
        "ratings",
        "Ratings",
        "Ratings fill a player’s hand each session with stones and dice to cast on rolls.",
        "session",
        (
            Choice("all", "Good, Evil, Law and Chaos", "White and black stones, and special dice."),
            Choice("good_evil", "Good and Evil", "White and black stones only."),
            Choice("none", "No ratings", "Nobody meddles, and nobody takes Burden."),
        ),
    ),
    OneOf(
        "refresh",
        "Refresh",
        "When checked boxes become usable again. Life never refreshes: only Rewards heal it.",
        "session",
        (
            Choice("story", "After each story", "A long story wears the characters down."),
            Choice("session", "After each session too", "Gentler: every evening starts fresh."),
        ),
    ),
    OneOf(
        "treasure_in_plan",
        "Treasure in the plan",
        "Whether an item’s traits add encounters and stones, as a character’s own traits do.",
        "story",
        (
            Choice(False, "Left out", "Items cost nothing in danger, so stories grow safer."),
            Choice(True, "Counted", "The danger grows with the hoard."),
        ),
    ),
    OneOf(
        "honour",
        "Playing with only a sheet",
        "For a table that settles conflicts with real dice, and keeps only its sheets here.",
        "story",
        (
            Choice(False, "At the table", "Life is lost in conflicts, and the GM ends each story."),
            Choice(
                True,
                "On your honour",
                "Outside a running story, players check their own Life and end their own stories.",
            ),
        ),
    ),
    Limit(
        "life_growth",
        "Life growth",
        "How many Life boxes a character may buy between stories. "
        "Each Life box earns a Reward, so with no limit Life can double every story.",
        "story",
    ),
    OneOf(
        "strict_budget",
        "Keeping to the budget",
        "What happens to a new sheet that departs from the starting budget.",
        "story",
        (
            Choice(False, "Advice", "It may play, and player and GM see how it differs."),
            Choice(True, "Strict", "It must match before its first story."),
        ),
    ),
    Offered(
        "categories",
        "Categories",
        "The headings of a sheet, beside Life. The game gives its seven only as an example.",
        "story",
    ),
    Kept(
        "kept_categories",
        "Categories no longer on offer",
        "Removed, or brought from another campaign. The sheets that have them keep them.",
        "story",
    ),
    Budget(
        "budget",
        "Starting budget",
        "How many boxes a new character has in each category. The game suggests 28 in all.",
        "story",
    ),
)


def change_options(current: Ruleset, changes: object) -> Ruleset:
    """The ruleset with some options changed. `changes` is whatever somebody sent."""
    if not isinstance(changes, Mapping):
        detail = "The ruleset must name options and their values."
        raise Invalid("bad_option", detail, rule="options", field="ruleset")
    # In the table's order, since the budget is by the categories.
    for option in sorted(map(_option, changes), key=OPTIONS.index):
        current = option.change(changes[option.key], current)
    return current


def differences(before: Ruleset, after: Ruleset) -> list[str]:
    """Each option that differs, with its new value: "Dice: Real dice"."""
    return [
        f"{option.label}: {option.describe(after)}"
        for option in OPTIONS
        if getattr(before, option.key) != getattr(after, option.key)
        and not isinstance(option, Kept)
    ]


def _option(key: object) -> Option:
    for option in OPTIONS:
        if option.key == key:
            return option
    known = ", ".join(option.key for option in OPTIONS)
    detail = f"There is no option {key!r}. The options are: {known}."
    raise Invalid("unknown_option", detail, rule="options", field="ruleset")
