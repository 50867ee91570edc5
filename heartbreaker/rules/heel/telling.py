"""Who narrates what. A part can be told once play has reached it, and at any time after."""

from typing import Literal

from heartbreaker.rules.errors import Forbidden, Refusal
from heartbreaker.rules.heel.table import EPISODES, ROLES, Role, Tableau

Part = Literal["opening", "scenario", "choice", "outcome", "setting", "strike", "ending"]
Spot = tuple[Part, int]
"""A part, and the number of its episode or strike. The parts that come once have 0."""

PARTS: tuple[Part, ...] = (
    "opening",
    "scenario",
    "choice",
    "outcome",
    "setting",
    "strike",
    "ending",
)


def tellers(table: Tableau) -> dict[Spot, tuple[Role, ...]]:
    """Every spot that play has reached, and who may tell it."""
    spots: dict[Spot, tuple[Role, ...]] = {("opening", 0): ROLES}
    spots |= {("scenario", episode.number): ("villain",) for episode in table.episodes}
    for episode in table.played:
        spots["choice", episode.number] = ("hero",)
        spots["outcome", episode.number] = (episode.narrator,)
    if len(table.played) == EPISODES:
        spots["setting", 0] = ROLES
    spots |= {("strike", turn + 1): (ROLES[turn % 2],) for turn in range(table.strikes)}
    if table.winner:
        spots["ending", 0] = (table.winner,)
    return spots


def teller(table: Tableau, spot: Spot, roles: tuple[Role, ...]) -> Role:
    """Which of a player's `roles` tells this spot."""
    part, number = spot
    allowed = tellers(table).get(spot)
    if not allowed:
        named = f"{part} {number}" if number else part
        raise Refusal("not_reached", f"The game has no {named} to tell yet.", rule="heel")
    if not (theirs := [role for role in roles if role in allowed]):
        raise Forbidden("not_your_role", f"The {allowed[0]} tells this {part}.", rule="heel")
    return theirs[0]
