"""Rewards: the award for a story, and the five things that a point buys.

A kind of purchase is one function, and one line of `PURCHASES`.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

from heartbreaker.rules import planner
from heartbreaker.rules.errors import Invalid, Refusal
from heartbreaker.rules.ruleset import Ruleset
from heartbreaker.rules.sheet import Category, Item, Sheet, Tag, Trait, total_boxes
from heartbreaker.rules.validation import (
    require_category,
    same_name,
    valid_item,
    valid_sheet,
    valid_trait,
)
from heartbreaker.rules.wording import counted
from heartbreaker.text.mentions import key_of

NEW_ITEM_BOXES = 3
IMPROVED_ITEM_BOXES = 2
HEALED_BOXES = 2


@dataclass(frozen=True)
class Order:
    """What is asked for. Each kind reads its own fields; `trait` and `item` are ids."""

    kind: str
    name: str = ""
    category: str | None = None
    tag: Tag | None = None
    trait: int | None = None
    item: int | None = None
    traits: tuple[tuple[str, int], ...] = ()


@dataclass(frozen=True)
class Bought:
    sheet: Sheet
    what: str
    """For the ledger: "a box of Intimidate"."""
    name: str = ""
    """That of the trait or the item."""
    shares: tuple[str, ...] = ()
    """The names of the item's traits that took its new boxes."""


def award(sheet: Sheet) -> int:
    """One point for each Life box, checked ones included."""
    return sheet.life.boxes


def buy(sheet: Sheet, order: Order, ruleset: Ruleset, *, life_grown: int = 0) -> Bought:
    """Spend one point. `life_grown` counts the Life boxes bought since the last story."""
    if order.kind not in PURCHASES:
        detail = f"A Reward buys one of: {', '.join(PURCHASES)}."
        raise Invalid("unknown_purchase", detail, rule="rewards", field="kind")
    if refusal := unavailable(sheet, order.kind):
        raise refusal
    if order.kind == "new_trait" and order.category is not None:
        require_category(order.category, ruleset.categories)
    bought = PURCHASES[order.kind].make(sheet, order)
    grows = bought.sheet.life.boxes > sheet.life.boxes
    if grows and (refusal := life_at_limit(ruleset, life_grown)):
        raise refusal
    try:
        return replace(bought, sheet=valid_sheet(replace(bought.sheet, rewards=sheet.rewards - 1)))
    except Invalid as problem:  # The order is sound, but this sheet has no room for it.
        raise _refusal(problem.code, problem.detail) from problem


def foresee(sheet: Sheet, order: Order, ruleset: Ruleset) -> str:
    """The `effect` of an order, whether or not there is a point to pay for it."""
    return effect(sheet, PURCHASES[order.kind].make(sheet, order).sheet, ruleset)


def unavailable(sheet: Sheet, kind: str) -> Refusal | None:
    """Why no order of this kind could be bought."""
    if not sheet.rewards:
        return _refusal("no_rewards", f"{sheet.name} has no Reward points. Stories earn them.")
    return PURCHASES[kind].lacks(sheet)


def life_at_limit(ruleset: Ruleset, life_grown: int) -> Refusal | None:
    if ruleset.life_growth is None or life_grown < ruleset.life_growth:
        return None
    most = counted(ruleset.life_growth, "box")
    return _refusal(
        "life_growth", f"In this campaign Life grows by at most {most} between stories."
    )


def effect(before: Sheet, after: Sheet, ruleset: Ruleset) -> str:
    """What a purchase does to the next story."""
    stones = planner.stones(after, ruleset) - planner.stones(before, ruleset)
    if not stones:
        return "The next story is no harder: no new encounter, and no stones for the GM."
    gain = f"+{counted(stones, 'stone')} for the GM"
    if planner.cap(after) > planner.cap(before):
        gain += f", the cap rises to {planner.cap(after)}, and so does each story’s award"
    known = {trait.id for trait in planner.required_encounters(before, ruleset)}
    new = [t.name for t in planner.required_encounters(after, ruleset) if t.id not in known]
    if new:
        return f"{' and '.join(new)} becomes an encounter: {gain}."
    return f"No new encounter: {gain}."


def _new_trait(sheet: Sheet, order: Order) -> Bought:
    if order.category is None:
        raise Invalid("required", "Choose the new trait’s category.", field="category")
    if order.category == Category.LIFE:
        raise _refusal("one_life", "There is never a second Life trait. Add a box to Life instead.")
    if order.category == Category.TREASURE:
        raise _refusal("loose_treasure", "Treasure is bought as a new or an improved item.")
    trait = valid_trait(Trait(order.category, order.name, boxes=1, tag=order.tag))
    if any(same_name(trait.name, had.name) for had in sheet.under(order.category)):
        raise _refusal("has_trait", f"{sheet.name} already has {trait.name}. Add a box instead.")
    return Bought(
        replace(sheet, traits=(*sheet.traits, trait)), f"the new trait {trait.name}", trait.name
    )


def _add_box(sheet: Sheet, order: Order) -> Bought:
    chosen = next((trait for trait in sheet.all_traits if trait.id == order.trait), None)
    if chosen is None:
        raise Invalid("unknown_trait", f"Choose one of {sheet.name}’s traits.", field="trait")
    if chosen.category is Category.TREASURE:
        raise _refusal("not_own_trait", f"{chosen.name} is an item’s trait. Improve the item.")
    grown = replace(chosen, boxes=chosen.boxes + 1)
    return Bought(_with(sheet, chosen, grown), f"a box of {chosen.name}", chosen.name)


def _new_item(sheet: Sheet, order: Order) -> Bought:
    item = valid_item(Item(order.name, _shared(order, NEW_ITEM_BOXES)))
    if any(same_name(item.name, had.name) for had in sheet.items):
        raise _refusal("has_item", f"{sheet.name} already has {item.name}. Improve it instead.")
    grown, shares = replace(sheet, items=(*sheet.items, item)), _names(item.traits)
    return Bought(grown, f"the new item {item.name}", item.name, shares)


def _improve_item(sheet: Sheet, order: Order) -> Bought:
    chosen = next((item for item in sheet.items if item.id == order.item), None)
    if chosen is None:
        raise Invalid("unknown_item", f"Choose one of {sheet.name}’s items.", field="item")
    traits = {trait.name.casefold(): trait for trait in chosen.traits}
    shared = _shared(order, IMPROVED_ITEM_BOXES)
    for more in shared:
        name = more.name.casefold()
        if name not in traits:  # It may have been typed with another keyboard's apostrophe.
            name = next((known for known in traits if key_of(known) == key_of(name)), name)
        had = traits.get(name)
        traits[name] = replace(had, boxes=had.boxes + more.boxes) if had else more
    improved = replace(chosen, traits=tuple(traits.values()))
    items = tuple(improved if item is chosen else item for item in sheet.items)
    what = f"{IMPROVED_ITEM_BOXES} boxes for {chosen.name}"
    return Bought(replace(sheet, items=items), what, chosen.name, _names(shared))


def _names(traits: tuple[Trait, ...]) -> tuple[str, ...]:
    return tuple(trait.name for trait in traits)


def _heal(sheet: Sheet, order: Order) -> Bought:
    healed = min(sheet.life.checked, HEALED_BOXES)
    life = replace(sheet.life, checked=sheet.life.checked - healed)
    return Bought(_with(sheet, sheet.life, life), f"healing for {counted(healed, 'Life box')}")


def _lacks_item(sheet: Sheet) -> Refusal | None:
    return None if sheet.items else _refusal("no_item", f"{sheet.name} has no item to improve.")


def _lacks_wound(sheet: Sheet) -> Refusal | None:
    detail = f"{sheet.name} has no checked Life box to heal."
    return None if sheet.life.checked else _refusal("unhurt", detail)


def _shared(order: Order, boxes: int) -> tuple[Trait, ...]:
    """An item's boxes, split among traits in any way that adds up."""
    traits = tuple(valid_trait(Trait(Category.TREASURE, *share)) for share in order.traits)
    if total_boxes(traits) != boxes:
        detail = f"Share exactly {boxes} boxes among the item’s traits, not {total_boxes(traits)}."
        raise _refusal("wrong_boxes", detail)
    return traits


def _with(sheet: Sheet, old: Trait, new: Trait) -> Sheet:
    return replace(sheet, traits=tuple(new if trait is old else trait for trait in sheet.traits))


def _refusal(code: str, detail: str) -> Refusal:
    return Refusal(code, detail, rule="rewards")


@dataclass(frozen=True)
class Purchase:
    title: str
    gives: str
    make: Callable[[Sheet, Order], Bought]
    lacks: Callable[[Sheet], Refusal | None] = lambda sheet: None


PURCHASES = {
    "add_box": Purchase("Add a box", "One more box on a trait you have.", _add_box),
    "new_trait": Purchase("A new trait", "Something you lacked, with one box.", _new_trait),
    "new_item": Purchase("A new item", "Treasure with three boxes of its own.", _new_item),
    "improve_item": Purchase(
        "Improve an item", "Two more boxes on Treasure you hold.", _improve_item, _lacks_item
    ),
    "heal": Purchase("Heal", "Uncheck two Life boxes.", _heal, _lacks_wound),
}
