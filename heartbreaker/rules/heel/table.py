"""Everything that lies face up. A `Tableau` holds no secret, so anyone may be shown one."""

from dataclasses import dataclass
from typing import Literal

Role = Literal["hero", "villain"]
Phase = Literal["setup", "draw", "stake", "pick", "battle", "over", "abandoned"]
Pair = tuple[int, int]

ROLES: tuple[Role, Role] = ("hero", "villain")
SLIPS = tuple(range(1, 11))
NOTES = 4
WEAKNESSES = 2
EPISODES = 5
TOKENS = 15
TOKENS_TO_WIN = 8

_WHO_ACTS: dict[Phase, Role] = {"draw": "villain", "stake": "villain", "pick": "hero"}


def opponent(role: Role) -> Role:
    return "villain" if role == "hero" else "hero"


@dataclass(frozen=True)
class Tokens:
    hero: int = 0
    villain: int = 0

    def of(self, role: Role) -> int:
        return self.hero if role == "hero" else self.villain

    def __add__(self, other: "Tokens") -> "Tokens":
        return Tokens(self.hero + other.hero, self.villain + other.villain)


@dataclass(frozen=True)
class Episode:
    """Episode n is played for n tokens. `stake` is in the order of `drawn`."""

    number: int
    drawn: Pair
    stake: Pair | None = None
    picked: int | None = None
    weakness: bool | None = None

    @property
    def winnings(self) -> Tokens:
        """A safe pick wins the hero its tokens; the villain takes all the others."""
        if self.stake is None or self.picked is None:
            return Tokens()
        hero = 0 if self.weakness else self.stake[self.drawn.index(self.picked)]
        return Tokens(hero, self.number - hero)

    @property
    def narrator(self) -> Role:
        return "villain" if self.weakness else "hero"


@dataclass(frozen=True)
class Tableau:
    slips_return: bool = False
    dealt: bool = False
    episodes: tuple[Episode, ...] = ()
    tokens: Tokens = Tokens()
    strikes: int = 0
    conceded: Role | None = None
    abandoned: bool = False

    @property
    def played(self) -> tuple[Episode, ...]:
        return tuple(episode for episode in self.episodes if episode.picked)

    @property
    def unfinished(self) -> Episode | None:
        """The episode whose slips are drawn and not yet picked from."""
        return next((episode for episode in self.episodes if not episode.picked), None)

    @property
    def episode_number(self) -> int:
        """The episode being played or about to be: 0 before the deal, and 5 after the last."""
        return min(len(self.played) + 1, EPISODES) if self.dealt else 0

    @property
    def pile(self) -> tuple[int, ...]:
        """The slips that the next draw is made from."""
        out = {slip for episode in self.episodes for slip in episode.drawn}
        return tuple(slip for slip in SLIPS if self.slips_return or slip not in out)

    @property
    def bank(self) -> int:
        """The tokens that nobody has won yet."""
        return TOKENS - sum(episode.number for episode in self.played)

    @property
    def striker(self) -> Role:
        """The final battle goes by turns, starting with the hero."""
        return ROLES[self.strikes % 2]

    @property
    def winner(self) -> Role | None:
        """A player is defeated by conceding, or by having no token on their turn to strike."""
        if self.conceded:
            return opponent(self.conceded)
        if len(self.played) == EPISODES and not self.tokens.of(self.striker):
            return opponent(self.striker)
        return None

    @property
    def ended(self) -> bool:
        return self.abandoned or self.winner is not None

    @property
    def phase(self) -> Phase:
        if self.ended:
            return "abandoned" if self.abandoned else "over"
        if not self.dealt:
            return "setup"
        if episode := self.unfinished:
            return "pick" if episode.stake else "stake"
        return "battle" if len(self.episodes) == EPISODES else "draw"

    @property
    def turn(self) -> Role | None:
        """Whom the game waits for: nobody in particular before the deal or after the end."""
        phase = self.phase
        return self.striker if phase == "battle" else _WHO_ACTS.get(phase)

    @property
    def step(self) -> int:
        """How many moves have been made, so that a move meant for an earlier moment can be told."""
        staked = sum(episode.stake is not None for episode in self.episodes)
        return self.dealt + len(self.episodes) + staked + len(self.played) + self.strikes
