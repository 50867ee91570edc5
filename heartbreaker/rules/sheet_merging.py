"""Merges two edits of a sheet, part by part."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import asdict, dataclass, replace
from typing import Any, TypeVar

from heartbreaker.rules.merging import Merger
from heartbreaker.rules.sheet import Item, Ratings, Sheet, Trait

Part = TypeVar("Part", Trait, Item)
Both = Callable[[Part, Part, Part], Part]


@dataclass
class SheetMerger(Merger):
    """A correction moves Rewards and checks by so many, whatever play has done to them since.

    One that has been `mended` since may have had the same mistake put right, so it is not moved
    twice. That holds "rewards", "burden" and the ids of traits.
    """

    correcting: bool = False
    mended: Collection[str | int] = ()

    def sheet(self, base: Sheet, mine: Sheet, theirs: Sheet) -> Sheet:
        return replace(
            theirs,
            name=self.value("The name", base.name, mine.name, theirs.name),
            traits=self._parts(base.traits, mine.traits, theirs.traits, self._trait),
            items=self._parts(base.items, mine.items, theirs.items, self._item),
            ratings=self._ratings(base.ratings, mine.ratings, theirs.ratings),
            rewards=self.tally("Rewards", base.rewards, mine.rewards, theirs.rewards),
        )

    def tally(self, label: str, base: int, mine: int, theirs: int) -> int:
        merge = self.count if self._counts(label.lower()) else self.value
        return merge(label, base, mine, theirs)

    def _counts(self, tally: str | int | None) -> bool:
        return self.correcting and tally not in self.mended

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
        added = {_key(part): at for at, part in enumerate(theirs) if part.id not in was}
        for part in mine:
            if part.id not in was and (at := added.get(_key(part))) is not None:
                merged[at] = self._added_twice(part, theirs[at])
            elif part.id not in was:
                merged.append(replace(part, id=None))
            elif part.id not in now and part != was[part.id]:
                clash = f"{part.name}: you changed it, but it has been removed."
                merged.append(self.choose(clash, replace(part, id=None), None))
        return tuple(part for part in merged if part)

    def _part(self, base: Part, mine: Part | None, theirs: Part, both: Both[Part]) -> Part | None:
        if mine is None:
            clash = f"{base.name}: you removed it, but it has been changed."
            return None if theirs == base else self.choose(clash, None, theirs)
        return both(base, mine, theirs)

    def _added_twice(self, mine: Any, theirs: Any) -> Any:
        """Two items, or two traits."""
        if isinstance(mine, Item):
            traits = self._parts((), mine.traits, theirs.traits, self._trait)
            return replace(theirs, traits=traits)
        if replace(mine, id=theirs.id, name=theirs.name) == theirs:
            return theirs
        clash = f"You added {_spelled(mine)}, but {_spelled(theirs)} has been added already."
        return self.choose(clash, replace(mine, id=theirs.id), theirs)

    def _item(self, base: Item, mine: Item, theirs: Item) -> Item:
        name = self.value(f"{base.name}, name", base.name, mine.name, theirs.name)
        return Item(
            name, self._parts(base.traits, mine.traits, theirs.traits, self._trait), base.id
        )

    def _trait(self, base: Trait, mine: Trait, theirs: Trait) -> Trait:
        names = ("category", "name", "boxes", "checked", "tag")
        if not self._counts(base.id) or base.checked in (mine.checked, theirs.checked):
            return replace(base, **self._fields(base.name, base, mine, theirs, names))
        trait = self._trait(*(replace(each, checked=0) for each in (base, mine, theirs)))
        checked = self.count(f"{base.name}, checked", base.checked, mine.checked, theirs.checked)
        return replace(trait, checked=min(checked, trait.boxes))

    def _fields(
        self, label: str, base: object, mine: object, theirs: object, names: Iterable[str]
    ) -> dict[str, Any]:
        return {
            name: self.value(f"{label}, {name}", *(getattr(v, name) for v in (base, mine, theirs)))
            for name in names
        }


def _key(part: Trait | Item) -> tuple[str, str]:
    return part.category if isinstance(part, Trait) else "", part.name.casefold()


def _spelled(trait: Trait) -> str:
    boxes = "[x]" * trait.checked + "[ ]" * trait.unchecked
    return f"“{trait.title} {boxes}”"
