"""What makes a sheet a sheet, however it was written: pasted, built, edited or bought."""

from collections.abc import Iterable
from dataclasses import astuple, replace

from heartbreaker.rules.errors import Invalid
from heartbreaker.rules.sheet import (
    FIXED,
    USUAL,
    Categories,
    Category,
    Item,
    Ratings,
    Sheet,
    Trait,
    category_name,
    category_of,
)
from heartbreaker.rules.text import one_line

MAX_TRAITS = 300
MAX_BOXES = 200
MAX_RATINGS = 40
MAX_REWARDS = 100_000


def valid_sheet(sheet: Sheet, *, living: bool = True) -> Sheet:
    """The sheet with its names tidied and its traits in the order of the categories."""
    name = one_line(sheet.name, "name")
    require_room_for(len(sheet.all_traits))
    traits = valid_traits(sheet.traits, sheet.categories)
    items = tuple(valid_item(item) for item in sheet.items)
    _no_twins((item.name for item in items), "the Treasure")
    sheet = replace(sheet, name=name, traits=traits, items=items).in_order()
    if sheet.under(Category.TREASURE):
        raise _invalid("loose_treasure", "A trait of Treasure belongs to an item.")
    _check_life(sheet, living)
    if sheet.ratings:
        valid_ratings(sheet.ratings)
    valid_rewards(sheet.rewards)
    return sheet


def valid_item(item: Item) -> Item:
    name = one_line(item.name, "item_name")
    if not item.traits:
        raise _invalid("empty_item", f"The item “{name}” needs at least one trait.")
    traits = tuple(valid_trait(trait) for trait in item.traits)
    _no_twins((trait.name for trait in traits), name)
    return replace(item, name=name, traits=traits)


def valid_traits(traits: Iterable[Trait], categories: Categories = USUAL) -> tuple[Trait, ...]:
    tidied = tuple(valid_trait(trait) for trait in traits)
    for key in dict.fromkeys(trait.category for trait in tidied):
        names = (trait.name for trait in tidied if trait.category == key)
        _no_twins(names, category_name(key, categories))
    return tidied


def require_category(key: str, categories: Categories) -> None:
    keys = dict.fromkeys(each.key for each in categories)
    if key not in keys and key not in FIXED:
        detail = f"This campaign has no category “{key}”. It has: {', '.join(keys)}."
        raise Invalid("unknown_category", detail, rule="characters", field="category")


def require_categories(sheet: Sheet, categories: Categories) -> None:
    for trait in sheet.traits:
        require_category(trait.category, categories)


def valid_trait(trait: Trait) -> Trait:
    name, category = one_line(trait.name, "trait_name"), category_of(trait.category)
    if not 1 <= trait.boxes <= MAX_BOXES:
        detail = f"“{name}” has {trait.boxes} boxes; a trait has from 1 to {MAX_BOXES}."
        raise _invalid("bad_boxes", detail)
    if not 0 <= trait.checked <= trait.boxes:
        detail = f"“{name}” cannot have {trait.checked} of {trait.boxes} boxes checked."
        raise _invalid("bad_checked", detail)
    if trait.tag and category is not Category.PERSONALITY:
        detail = f"“{name}” is not in Personality, so it cannot be a Strength or a Weakness."
        raise _invalid("bad_tag", detail)
    return replace(trait, name=name, category=category)


def valid_ratings(ratings: Ratings) -> Ratings:
    if min(astuple(ratings)) < 0 or sum(astuple(ratings)) > MAX_RATINGS:
        detail = f"Each rating is 0 or more, and together they come to at most {MAX_RATINGS}."
        raise _invalid("bad_ratings", detail)
    return ratings


def valid_rewards(rewards: int) -> int:
    if not 0 <= rewards <= MAX_REWARDS:
        raise _invalid("bad_rewards", f"Rewards run from 0 to {MAX_REWARDS:,}.")
    return rewards


def require_room_for(traits: int) -> None:
    if traits > MAX_TRAITS:
        raise _invalid("too_many_traits", f"A sheet holds at most {MAX_TRAITS} traits.")


def require_life_left(life: Trait) -> None:
    if not life.unchecked:
        detail = "A living character has an unchecked Life box: only a conflict takes the last."
        raise _invalid("no_life_left", detail)


def same_name(one: str, other: str) -> bool:
    return one.casefold() == other.casefold()


def named_twice(name: str, place: str) -> Invalid:
    return _invalid("named_twice", f"“{name}” is named twice in {place}.")


def _check_life(sheet: Sheet, living: bool) -> None:
    lives = [trait.name for trait in sheet.under(Category.LIFE)]
    if not lives:
        raise _invalid("no_life", f"“{sheet.name}” has no Life, such as “Life [ ][ ][ ][ ]”.")
    if lives != ["Life"]:
        raise _invalid("one_life", "A sheet has exactly one Life trait, and it is named Life.")
    if living:
        require_life_left(sheet.life)


def _no_twins(names: Iterable[str], place: str) -> None:
    seen = set()
    for name in names:
        if name.casefold() in seen:
            raise named_twice(name, place)
        seen.add(name.casefold())


def _invalid(code: str, detail: str) -> Invalid:
    return Invalid(code, detail, rule="characters")
