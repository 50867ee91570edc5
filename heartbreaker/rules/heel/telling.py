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


def coming(table: Tableau) -> dict[Spot, tuple[Role, ...]]:
    """The spot that the next move will reach, if its mover can tell it as they move."""
    if table.phase == "pick":
        return {("choice", table.episode_number): ("hero",)}
    return {("strike", table.strikes + 1): (table.striker,)} if table.phase == "battle" else {}


def weakness_in(table: Tableau, strike: int) -> int | None:
    """The weakness that a blow is about, if any.

    The villain's first blow, and every other one after it, uses a weakness that an episode found.
    The hero's next blow answers the first use of each.
    """
    found = list(dict.fromkeys(episode.picked for episode in table.played if episode.weakness))
    use, beat = divmod(strike - 2, 4)
    if found and beat == 0:
        return found[use % len(found)]
    return found[use] if beat == 1 and use < len(found) else None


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
