"""The whole game, with its one secret, and the part of it that each viewer may know."""

from dataclasses import dataclass
from fractions import Fraction

from heartbreaker.rules.heel.table import SLIPS, WEAKNESSES, Role, Tableau


@dataclass(frozen=True)
class Notes:
    """The four slips that each player noted. The two that neither did are the weaknesses."""

    hero: tuple[int, ...] = ()
    villain: tuple[int, ...] = ()

    def of(self, role: Role) -> tuple[int, ...]:
        return self.hero if role == "hero" else self.villain

    @property
    def weaknesses(self) -> tuple[int, ...]:
        return tuple(slip for slip in SLIPS if slip not in self.hero + self.villain)


@dataclass(frozen=True)
class Game:
    table: Tableau = Tableau()  # noqa: RUF009 (frozen)
    notes: Notes = Notes()


@dataclass(frozen=True)
class View:
    """What one seat knows; a watcher has no role. `revealed` is everything, once the game ends."""

    table: Tableau
    role: Role | None
    noted: tuple[int, ...]
    revealed: Notes | None

    @property
    def known_safe(self) -> frozenset[int]:
        if self.revealed:
            return frozenset(self.revealed.hero + self.revealed.villain)
        return frozenset(self.noted) | self._picked(weakness=False)

    @property
    def known_weak(self) -> frozenset[int]:
        if self.revealed:
            return frozenset(self.revealed.weaknesses)
        return self._picked(weakness=True)

    @property
    def suspects(self) -> frozenset[int]:
        """The slips that this viewer has neither noted nor seen tested."""
        return frozenset(SLIPS) - self.known_safe - self.known_weak

    @property
    def at_large(self) -> int:
        """How many weaknesses are still among the suspects."""
        return WEAKNESSES - len(self.known_weak)

    def chance_of_weakness(self, slip: int) -> Fraction:
        """Exact, from the slips alone: it reads nothing into how the other player behaves."""
        if slip in self.suspects:
            return Fraction(self.at_large, len(self.suspects))
        return Fraction(slip in self.known_weak)

    def _picked(self, *, weakness: bool) -> frozenset[int]:
        tested = (episode for episode in self.table.episodes if episode.weakness is weakness)
        return frozenset(episode.picked for episode in tested if episode.picked)


def view(game: Game, role: Role | None) -> View:
    """The one way that anything is learnt of the notes."""
    table = game.table
    return View(
        table=table,
        role=role,
        noted=game.notes.of(role) if role else (),
        revealed=game.notes if table.dealt and table.ended else None,
    )
