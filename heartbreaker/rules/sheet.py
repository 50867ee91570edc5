"""A character: a name and a list of boxed traits."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum


class Category(StrEnum):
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


class Tag(StrEnum):
    """What a Personality trait may be marked as."""

    STRENGTH = "strength"
    WEAKNESS = "weakness"


@dataclass(frozen=True)
class Trait:
    category: Category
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


@dataclass(frozen=True)
class Ratings:
    good: int = 1
    evil: int = 1
    law: int = 1
    chaos: int = 1


@dataclass(frozen=True)
class Sheet:
    """Life is among `traits`; the traits of Treasure are under `items`."""

    name: str
    traits: tuple[Trait, ...]
    items: tuple[Item, ...] = ()
    ratings: Ratings | None = None
    rewards: int = 0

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

    def under(self, category: Category) -> tuple[Trait, ...]:
        return tuple(trait for trait in self.traits if trait.category is category)

    @property
    def groups(self) -> list[tuple[str, tuple[Trait, ...]]]:
        """The traits that can win a conflict, under their category's or their item's name."""
        own = [(c.label, self.under(c)) for c in Category if c is not Category.LIFE]
        held = [(f"Treasure: {item.name}", item.traits) for item in self.items]
        return [(heading, traits) for heading, traits in own + held if traits]


def total_boxes(traits: Iterable[Trait]) -> int:
    return sum(trait.boxes for trait in traits)
