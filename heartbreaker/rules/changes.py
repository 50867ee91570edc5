"""How one version of a sheet differs from another, in words for the log."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass

from heartbreaker.rules.sheet import Item, Ratings, Sheet, Trait
from heartbreaker.rules.wording import counted


@dataclass(frozen=True)
class Change:
    words: str
    reshapes: bool = True
    """False for a new name, the one change that stays a player's after their first story."""


def changes(before: Sheet, after: Sheet) -> list[Change]:
    found = list(_renamed(before, after))
    found += _traits(before, after.all_traits)
    items = {item.id: item for item in before.items}
    for item in after.items:
        had = items.pop(item.id, None)
        found += _renamed(had, item) if had else [Change(f"added the item {item.name}")]
    found += [Change(f"removed the item {item.name}") for item in items.values()]
    if after.ratings and after.ratings != before.ratings:
        found.append(Change(f"ratings set to {spelled(after.ratings)}"))
    if after.rewards != before.rewards:
        found.append(Change(f"Rewards from {before.rewards} to {after.rewards}"))
    return found


def spelled(ratings: Ratings) -> str:
    return ", ".join(f"{name.title()} {points}" for name, points in asdict(ratings).items())


def _traits(before: Sheet, after: tuple[Trait, ...]) -> Iterator[Change]:
    left = {trait.id: trait for trait in before.all_traits}
    for trait in after:
        if had := left.pop(trait.id, None):
            yield from _trait(had, trait, before)
        else:
            yield Change(f"added {trait.title} with {counted(trait.boxes, 'box')}")
    yield from (Change(f"removed {trait.title}") for trait in left.values())


def _trait(before: Trait, after: Trait, sheet: Sheet) -> Iterator[Change]:
    if before.title != after.title:
        yield Change(f"renamed {before.title} to {after.title}", reshapes=False)
    if before.category != after.category:
        yield Change(f"moved {after.name} to {sheet.category_name(after.category)}")
    if before.boxes != after.boxes:
        yield Change(f"{after.name} from {before.boxes} to {counted(after.boxes, 'box')}")
    if before.checked != after.checked:
        yield Change(f"{after.name} from {before.checked} to {after.checked} checked")


def _renamed(before: Sheet | Item, after: Sheet | Item) -> Iterator[Change]:
    if before.name != after.name:
        yield Change(f"renamed {before.name} to {after.name}", reshapes=False)
