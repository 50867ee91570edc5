"""A game of Achilles' Heel as one viewer may know it. The pages and the API show the same."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from campaigns.core.queries.invitations import WAY_IN
from campaigns.models.heel import HeelMode
from heartbreaker.rules.heel.computer import Level
from heartbreaker.rules.heel.table import WEAKNESSES, Phase, Role


@dataclass(frozen=True)
class HeelTokens:
    hero: int
    villain: int


@dataclass(frozen=True)
class HeelPlayer:
    """`name` is that of whoever has the seat."""

    role: Role
    persona: str
    name: str
    taken: bool
    computer: bool
    character: int | None


@dataclass(frozen=True)
class HeelSlip:
    """`chance` is that it is a weakness, given only what the viewer knows."""

    number: int
    text: str
    known: Literal["safe", "weakness", "unknown"]
    noted_by: Role | None
    chance: float
    in_pile: bool


@dataclass(frozen=True)
class HeelEpisode:
    """`stake` is in the order of `drawn`. `scenario`, `choice` and `outcome` are narration."""

    number: int
    drawn: tuple[int, ...]
    stake: tuple[int, ...]
    picked: int | None
    weakness: bool | None
    won: HeelTokens
    narrator: Role | None
    scenario: str
    choice: str
    outcome: str


@dataclass(frozen=True)
class HeelStrike:
    number: int
    striker: Role
    text: str


@dataclass(frozen=True)
class HeelGame:
    """`roles` are the viewer's seats, and `role` is the one whose four slips are `noted`.

    `step` counts the moves made. `live` is the path of the game's WebSocket. `told_for` are
    the roles whose remaining blows are struck and told for them.
    """

    id: int
    title: str
    issue: int
    status: str
    campaign: int | None
    live: str
    started_at: datetime
    mode: HeelMode
    level: Level | None
    slips_return: bool
    invite_code: str | None = field(metadata=WAY_IN)
    watch_code: str | None = field(metadata=WAY_IN)
    free_seat: Role | None
    hero: HeelPlayer
    villain: HeelPlayer
    roles: tuple[Role, ...]
    role: Role | None
    phase: Phase
    episode: int
    step: int
    turn: Role | None
    my_turn: bool
    slips: tuple[HeelSlip, ...]
    noted: tuple[int, ...]
    drawn: tuple[int, ...]
    stake: tuple[int, ...]
    tokens: HeelTokens
    bank: int
    opening: str
    episodes: tuple[HeelEpisode, ...]
    setting: str
    strikes: tuple[HeelStrike, ...]
    ending: str
    ended: bool
    winner: Role | None
    conceded: Role | None
    weaknesses: tuple[int, ...] | None
    rematch: int | None
    told_for: tuple[Role, ...] = ()

    @property
    def suspects(self) -> int:
        return sum(slip.known == "unknown" for slip in self.slips)

    @property
    def at_large(self) -> int:
        return WEAKNESSES - sum(slip.known == "weakness" for slip in self.slips)

    def player(self, role: Role) -> HeelPlayer:
        return self.hero if role == "hero" else self.villain
