"""What happened, as the teller needs to know it."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from heartbreaker.rules.conflict import Result

LOSSES = (Result.LOST, Result.AT_DEATHS_DOOR, Result.SPARED, Result.DIED)
LONG_STRUGGLE = 4


@dataclass(frozen=True)
class Person:
    id: int
    name: str


@dataclass(frozen=True)
class Draw:
    """`category` is blank for a trait that the sheet no longer has."""

    trait: str
    counted: bool
    why: str = ""
    category: str = ""


class Effect(StrEnum):
    HELPED = "helped"
    BACKFIRED = "backfired"
    BETRAYED = "betrayed"


@dataclass(frozen=True)
class Meddling:
    by: Person
    effect: Effect


@dataclass(frozen=True)
class Effort:
    """One character's side of a conflict. `margin` is their successes less the opposition's."""

    who: Person
    result: Result
    draws: tuple[Draw, ...] = ()
    meddlings: tuple[Meddling, ...] = ()
    life_lost: int = 0
    margin: int = 0

    @property
    def won(self) -> bool:
        return self.result is Result.WON

    @property
    def lost(self) -> bool:
        return self.result in LOSSES

    @property
    def by_the_last_die(self) -> bool:
        """Most wins are level, since players stop there. This one had looked lost."""
        *earlier, last = self.draws or (Draw("", counted=False),)
        struggled = len(self.draws) >= LONG_STRUGGLE and any(d.trait != last.trait for d in earlier)
        failures = sum(not draw.counted for draw in earlier)
        return self.won and not self.margin and last.counted and struggled and failures > 1

    def meddlers(self, effect: Effect) -> list[Person]:
        """Other than themselves."""
        others = (m.by for m in self.meddlings if m.effect is effect and m.by != self.who)
        return list(dict.fromkeys(others))


@dataclass(frozen=True)
class Clash:
    """A conflict. Its `number` chooses the wording, so that neighbours are worded differently."""

    number: int
    efforts: tuple[Effort, ...]
    title: str = ""
    foe: str = ""

    @property
    def settled(self) -> bool:
        return all(effort.won or effort.lost for effort in self.efforts)


def carried(results: Iterable[Result]) -> bool:
    """Whether the party had its way: at least as many won as lost."""
    tally = [result is Result.WON for result in results if result is Result.WON or result in LOSSES]
    return bool(tally) and 2 * sum(tally) >= len(tally)


@dataclass(frozen=True)
class Close:
    """How a story finished. `fate` is the villain's, and `last` the last conflict to be settled."""

    abandoned: bool = False
    villain: str = ""
    fate: str = ""
    last: Clash | None = None

    @property
    def key(self) -> str:
        if self.abandoned:
            return "end.abandoned"
        if self.fate and self.villain:
            return f"end.{self.fate}"
        if not self.last:
            return "end.quiet"
        return "end.won" if carried(effort.result for effort in self.last.efforts) else "end.lost"
