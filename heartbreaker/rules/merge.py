"""Two people edit one sheet: changes to different parts are both kept, and a clash is named."""

from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, field, replace
from typing import Any, TypeVar

from heartbreaker.rules.sheet import Item, Ratings, Sheet, Trait

Value = TypeVar("Value")
Part = TypeVar("Part", Trait, Item)
Both = Callable[[Part, Part, Part], Part]


@dataclass
class Merge:
    """`base` is what the editor started from, `mine` their edit, `theirs` what is saved now.

    Where the two clash the result holds the editor's value, unless they `give_way`.
    """

    give_way: bool = False
    clashes: list[str] = field(default_factory=list)

    def sheet(self, base: Sheet, mine: Sheet, theirs: Sheet) -> Sheet:
        return Sheet(
            name=self.value("The name", base.name, mine.name, theirs.name),
            traits=self._parts(base.traits, mine.traits, theirs.traits, self._trait),
            items=self._parts(base.items, mine.items, theirs.items, self._item),
            ratings=self._ratings(base.ratings, mine.ratings, theirs.ratings),
            rewards=self.value("Rewards", base.rewards, mine.rewards, theirs.rewards),
        )

    def value(self, label: str, base: Value, mine: Value, theirs: Value) -> Value:
        if mine == base:
            return theirs
        if theirs in (base, mine):
            return mine
        clash = f"{label}: you wrote “{mine}”, but it is now “{theirs}”."
        return self._settle(clash, mine, theirs)

    def _settle(self, clash: str, mine: Value, theirs: Value) -> Value:
        self.clashes.append(clash)
        return theirs if self.give_way else mine

    def _ratings(
        self, base: Ratings | None, mine: Ratings | None, theirs: Ratings | None
    ) -> Ratings | None:
        if base and mine and theirs:
            return Ratings(**self._fields("Ratings", base, mine, theirs, asdict(base)))
        return self.value("Ratings", base, mine, theirs)

    def _parts(
        self,
        base: tuple[Part, ...],
        mine: tuple[Part, ...],
        theirs: tuple[Part, ...],
        both: Both[Part],
    ) -> tuple[Part, ...]:
        """Parts are matched by id; one without an id is the editor's addition."""
        was, kept, now = ({part.id: part for part in parts} for parts in (base, mine, theirs))
        merged = [
            self._part(was[part.id], kept.get(part.id), part, both) if part.id in was else part
            for part in theirs
        ]
        for part in mine:
            if part.id not in was:
                merged.append(replace(part, id=None))
            elif part.id not in now and part != was[part.id]:
                clash = f"{part.name}: you changed it, but it has been removed."
                merged.append(self._settle(clash, replace(part, id=None), None))
        return tuple(part for part in merged if part)

    def _part(self, base: Part, mine: Part | None, theirs: Part, both: Both[Part]) -> Part | None:
        if mine is None:
            clash = f"{base.name}: you removed it, but it has been changed."
            return None if theirs == base else self._settle(clash, None, theirs)
        return both(base, mine, theirs)

    def _item(self, base: Item, mine: Item, theirs: Item) -> Item:
        name = self.value(f"{base.name}, name", base.name, mine.name, theirs.name)
        return Item(
            name, self._parts(base.traits, mine.traits, theirs.traits, self._trait), base.id
        )

    def _trait(self, base: Trait, mine: Trait, theirs: Trait) -> Trait:
        names = ("category", "name", "boxes", "checked", "tag")
        return replace(base, **self._fields(base.name, base, mine, theirs, names))

    def _fields(
        self, label: str, base: object, mine: object, theirs: object, names: Iterable[str]
    ) -> dict[str, Any]:
        return {
            name: self.value(f"{label}, {name}", *(getattr(v, name) for v in (base, mine, theirs)))
            for name in names
        }
