"""A character: a name and a list of boxed traits."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum


class Category(StrEnum):
    """The keys that the game's own categories have, whatever a campaign calls them."""

    PERSONALITY = "personality"
    CHILDHOOD_HISTORY = "childhood_history"
    ADULT_HISTORY = "adult_history"
    PROFESSION = "profession"
    CONNECTIONS = "connections"
    KNOWLEDGE = "knowledge"
    POWERS_AND_SKILLS = "powers_and_skills"
    LIFE = "life"
    TREASURE = "treasure"

    @property
    def label(self) -> str:
        return self.replace("_", " ").title().replace(" And ", " and ")


@dataclass(frozen=True)
class NamedCategory:
    """A category as a campaign has it. Traits hold the key, which a new name leaves alone."""

    key: str
    name: str


Categories = tuple[NamedCategory, ...]

FIXED = (Category.LIFE, Category.TREASURE)
USUAL: Categories = tuple(NamedCategory(c.value, c.label) for c in Category if c not in FIXED)
_BY_KEY = {category.value: category for category in Category}


def category_of(key: str) -> str:
    """A stored key as a trait holds it: the game's own are members of `Category`."""
    return _BY_KEY.get(key, key)


def category_name(key: str, categories: Categories) -> str:
    named = next((each.name for each in categories if each.key == key), None)
    return named or key.replace("_", " ").title().replace(" And ", " and ")


class Tag(StrEnum):
    """What a Personality trait may be marked as."""

    STRENGTH = "strength"
    WEAKNESS = "weakness"


@dataclass(frozen=True)
class Trait:
    category: str
    name: str
    boxes: int
    checked: int = 0
    tag: Tag | None = None
    id: int | None = field(default=None, compare=False)

    @property
    def unchecked(self) -> int:
        return self.boxes - self.checked

    @property
    def title(self) -> str:
        """The name as a sheet shows it: "Patient (Strength)"."""
        return f"{self.name} ({self.tag.title()})" if self.tag else self.name


@dataclass(frozen=True)
class Item:
    """Treasure: a thing with traits of its own."""

    name: str
    traits: tuple[Trait, ...]
    id: int | None = field(default=None, compare=False)

    @property
    def shape(self) -> tuple[int | None, list[tuple[str, int]]]:
        """What an improvement adds to."""
        return self.id, [(trait.name, trait.boxes) for trait in self.traits]


@dataclass(frozen=True)
class Ratings:
    good: int = 1
    evil: int = 1
    law: int = 1
    chaos: int = 1


@dataclass(frozen=True)
class Sheet:
    """Life is among `traits`; the traits of Treasure are under `items`.

    `categories` are those of its campaign, which give the headings their names and their order.
    """

    name: str
    traits: tuple[Trait, ...]
    items: tuple[Item, ...] = ()
    ratings: Ratings | None = None
    rewards: int = 0
    categories: Categories = field(default=USUAL, compare=False)

    @property
    def life(self) -> Trait:
        return next(trait for trait in self.traits if trait.category is Category.LIFE)

    @property
    def all_traits(self) -> tuple[Trait, ...]:
        return self.traits + tuple(trait for item in self.items for trait in item.traits)

    @property
    def usable_boxes(self) -> int:
        """The unchecked boxes that can win a conflict, which Life never does."""
        return sum(trait.unchecked for trait in self.all_traits) - self.life.unchecked

    def under(self, category: str) -> tuple[Trait, ...]:
        return tuple(trait for trait in self.traits if trait.category == category)

    def category_name(self, category: str) -> str:
        return category_name(category, self.categories)

    @property
    def used_categories(self) -> Categories:
        """Those that it has a trait in, in order, without Life."""
        keys = [str(trait.category) for trait in self.in_order().traits]
        own = (key for key in dict.fromkeys(keys) if key not in FIXED)
        return tuple(NamedCategory(key, self.category_name(key)) for key in own)

    def in_order(self) -> "Sheet":
        """With its traits in the order of the categories, and Life last."""
        ranks = {each.key: rank for rank, each in enumerate(self.categories)}

        def rank(trait: Trait) -> tuple[bool, int]:
            return trait.category in FIXED, ranks.get(trait.category, len(ranks))

        return replace(self, traits=tuple(sorted(self.traits, key=rank)))

    @property
    def groups(self) -> list[tuple[str, tuple[Trait, ...]]]:
        """The traits that can win a conflict, under their category's or their item's name."""
        own = [(each.name, self.under(each.key)) for each in self.used_categories]
        held = [(f"Treasure: {item.name}", item.traits) for item in self.items]
        return [(heading, traits) for heading, traits in own + held if traits]


def total_boxes(traits: Iterable[Trait]) -> int:
    return sum(trait.boxes for trait in traits)
