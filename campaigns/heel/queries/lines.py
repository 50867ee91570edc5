"""Lines for each part of a game: what the computer says, and what people are offered.

They are made of what lies face up, so that they give nothing away.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from campaigns.heel.queries.board import Board, board_of
from campaigns.models.campaign import Membership
from campaigns.models.heel import Heel
from heartbreaker.rules.heel.table import ROLES
from heartbreaker.rules.heel.telling import Part, Spot, coming, tellers, weakness_in
from heartbreaker.seed_data import heel as stock

MOST_OFFERED = 10


@dataclass(frozen=True)
class HeelOffer:
    """Lines for a part that the viewer may tell, now or with their next move."""

    part: Part
    number: int
    lines: tuple[str, ...]


def offers(viewer: Membership, game: Heel) -> list[HeelOffer]:
    """For the parts that are still untold."""
    board = board_of(game)
    told = {(row.part, row.number): row.text for row in game.captions.all()}
    spots = tellers(board.table) | coming(board.table)
    mine = (spot for spot, roles in spots.items() if set(roles) & set(board.roles_of(viewer)))
    return [
        HeelOffer(*spot, tuple(lines_for(board, spot, told.values())[:MOST_OFFERED]))
        for spot in mine
        if spot not in told
    ]


def lines_for(board: Board, spot: Spot, told: Iterable[str]) -> list[str]:
    """Those that the game has not heard yet come first."""
    part, number = spot
    names: dict[str, str] = {role: board.persona(role) for role in board.seats}
    kind: str = part
    if part in ("scenario", "outcome"):
        episode = board.table.episodes[number - 1]
        names["first"], names["second"] = (board.slips[slip] for slip in episode.drawn)
        if part == "outcome":
            names["slip"] = board.slips[episode.picked or 0]
            kind = "weakness" if episode.weakness else "safe"
    elif part == "strike":
        role = ROLES[(number - 1) % 2]
        kind = f"{role}_strike"
        if slip := weakness_in(board.table, number):
            names["slip"] = board.slips[slip]
            kind = "weakness_strike" if role == "villain" else "hero_rally"
        number //= 2
    elif part == "ending":
        kind = f"{board.table.winner}_ending"
    return stock.lines(kind, board.game.pk, number, "\n".join(told), **names)
