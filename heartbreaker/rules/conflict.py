"""One character's side of a conflict, from the first stone spent to the Life that it costs."""

from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction

from heartbreaker.rules.dice import TARGET, Die, DieKind, successes
from heartbreaker.rules.errors import Invalid, Refusal
from heartbreaker.rules.odds import chance_to_get_level
from heartbreaker.rules.ratings import Token
from heartbreaker.rules.sheet import Category, Trait


class Roll(StrEnum):
    """The two sets of dice on a side."""

    OWN = "own"
    OPPOSITION = "opposition"


class Result(StrEnum):
    """Where a side has got to. Death's door leads on to `died` or `spared`."""

    OPEN = "open"
    WON = "won"
    LOST = "lost"
    AT_DEATHS_DOOR = "at_deaths_door"
    DIED = "died"
    SPARED = "spared"
    VOID = "void"


@dataclass(frozen=True)
class Outcome:
    short: int
    spared: int
    life_lost: int
    at_deaths_door: bool

    @property
    def result(self) -> Result:
        if self.at_deaths_door:
            return Result.AT_DEATHS_DOOR
        return Result.LOST if self.short else Result.WON


@dataclass(frozen=True)
class Side:
    name: str
    life: Trait
    foe_target: int = TARGET
    opposition: tuple[Die, ...] = ()
    own: tuple[Die, ...] = ()
    white: int = 0
    black: int = 0
    burdened: bool = False
    standing: bool = False
    resolved: bool = False

    # The count

    @property
    def own_total(self) -> int:
        return max(self._own_unfloored, 0)

    @property
    def opposition_total(self) -> int:
        return max(successes(self.opposition, self.foe_target) + self.burdened, 0)

    @property
    def short(self) -> int:
        """The Life that standing now would owe."""
        return max(self.opposition_total - self.own_total, 0)

    @property
    def needed(self) -> int:
        """The successes that would get level: more than `short` while the roll is below zero."""
        return self.opposition_total - self._own_unfloored if self.short else 0

    def chance_of_level(self, boxes: int) -> Fraction:
        return chance_to_get_level(self.needed, boxes=boxes)

    @property
    def _own_unfloored(self) -> int:
        return successes(self.own) + self.white - self.black

    # 1. Open

    @property
    def room(self) -> int:
        """How many more stones the cap allows."""
        return self.life.boxes - len(self.opposition)

    def check_spend(self, stones: int, *, pool: int) -> None:
        self._check_unresolved()
        if stones < 0:
            raise Invalid("bad_stones", "The stones spent cannot be fewer than 0.", field="stones")
        if stones > self.room:
            raise _refusal(
                "over_cap",
                f"The cap on {self.name} is {self.life.boxes} in one conflict, their total Life. "
                f"That would make {len(self.opposition) + stones}.",
            )
        if stones > pool:
            raise _refusal("pool_short", f"The pool has {pool} left, too few to spend {stones}.")

    def oppose(self, dice: tuple[Die, ...], *, burden: int) -> "Side":
        """Add the dice of spent stones. The first of them also uses up one Burden, if any."""
        if not dice:
            return self
        burdened = self.burdened if self.opposition else burden > 0
        return replace(self._stirred(), opposition=self.opposition + dice, burdened=burdened)

    # 2. Draw on traits

    def check_draw(self, trait: Trait) -> None:
        self._check_unresolved()
        if trait.category is Category.LIFE:
            raise _refusal("life_not_usable", "Life is never used to win a conflict.")
        if not trait.unchecked:
            raise _refusal("no_box_left", f"Every box of {trait.name} is already checked.")

    def draw(self, die: Die) -> "Side":
        return replace(self._stirred(), own=(*self.own, die))

    # 3. Meddle

    def check_meddle(self) -> None:
        self._check_unresolved()
        if not self.opposition:
            detail = f"{self.name} faces no opposition die, so there is nothing to meddle in."
            raise _refusal("no_opposition", detail)

    def cast_stone(self, stone: Token) -> "Side":
        self.check_meddle()
        if stone is Token.WHITE:
            return replace(self._stirred(), white=self.white + 1)
        return replace(self._stirred(), black=self.black + 1)

    def replace_die(self, roll: Roll, index: int, die: Die) -> "Side":
        self.check_meddle()
        dice = list(self.own if roll is Roll.OWN else self.opposition)
        if index not in range(len(dice)):
            raise _refusal("no_such_die", "That die has not been rolled.")
        if dice[index].kind is not DieKind.PLAIN:
            raise _refusal("already_replaced", "A replaced die cannot be replaced again.")
        dice[index] = die
        if roll is Roll.OWN:
            return replace(self._stirred(), own=tuple(dice))
        return replace(self._stirred(), opposition=tuple(dice))

    # 4. Stand

    def stand(self, cost_seen: int | None = None) -> "Side":
        """`cost_seen` guards against a die or stone that landed as the player was deciding."""
        self._check_unresolved()
        if self.standing:
            raise _refusal("already_standing", f"{self.name} already stands.")
        if cost_seen is not None and cost_seen < self.short:
            detail = f"The roll has just changed: standing now costs {self.short} Life."
            raise _refusal("cost_changed", detail)
        return replace(self, standing=True)

    # 5. Resolve, and 6. Death's door

    def outcome(self, spared: int = 0) -> Outcome:
        """What standing comes to. The last Life box is owed, never checked."""
        if not 0 <= spared <= self.short:
            detail = f"{self.name} owes {self.short} Life, so {spared} cannot be spared."
            raise Invalid("bad_spare", detail, rule="conflicts", field="spare")
        owed = self.short - spared
        life_lost = min(owed, self.life.unchecked - 1)
        return Outcome(self.short, spared, life_lost, at_deaths_door=life_lost < owed)

    def resolve(self, spared: int) -> Outcome:
        self._check_unresolved()
        if not self.standing:
            raise _refusal("not_standing", f"{self.name} does not stand yet.")
        return self.outcome(spared)

    def _stirred(self) -> "Side":
        """Any new die or stone cancels standing."""
        return replace(self, standing=False)

    def _check_unresolved(self) -> None:
        if self.resolved:
            raise _refusal("already_resolved", f"This conflict is over for {self.name}.")


def _refusal(code: str, detail: str) -> Refusal:
    return Refusal(code, detail, rule="conflicts")
