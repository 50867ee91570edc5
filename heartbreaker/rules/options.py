"""What each ruleset option means and may be set to.

The options page, the API's schema and the log all read this table, so a new option is one field
of `Ruleset` and one entry of `OPTIONS`.
"""

from collections.abc import Mapping

from heartbreaker.rules.errors import Invalid
from heartbreaker.rules.option_kinds import Budget, Choice, Kept, Limit, Offered, OneOf, Option
from heartbreaker.rules.ruleset import Ruleset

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
SINGLE_VALUED = tuple(each for each in OPTIONS if isinstance(each, OneOf | Limit))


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
