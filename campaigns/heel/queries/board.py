"""A game's rows, as the values that the rules take. It holds the secret: show only its `view`."""

from copy import copy
from dataclasses import dataclass
from typing import cast

from django.db.models import Prefetch, QuerySet

from campaigns.models.campaign import Membership
from campaigns.models.heel import TOKEN, Episode, Heel, HeelMode
from campaigns.models.session import Seat
from heartbreaker.rules.errors import Forbidden
from heartbreaker.rules.heel import table as rules
from heartbreaker.rules.heel.game import Game, Notes
from heartbreaker.rules.heel.table import ROLES, Role, Tableau, Tokens


@dataclass(frozen=True)
class Board:
    game: Heel
    seats: dict[Role, Seat]
    slips: dict[int, str]
    state: Game
    unattended: bool = False
    """This move is made for its player, within somebody else's act."""

    @property
    def table(self) -> Tableau:
        return self.state.table

    @property
    def empty_seat(self) -> Role | None:
        return next((role for role in ROLES if self.seats[role].member_id is None), None)

    @property
    def computer(self) -> Role | None:
        return self.empty_seat if self.game.mode == HeelMode.COMPUTER else None

    @property
    def free_seat(self) -> Role | None:
        waiting = self.game.mode == HeelMode.TWO_DEVICES and self.table.phase == "setup"
        return self.empty_seat if waiting else None

    @property
    def told_for(self) -> tuple[Role, ...]:
        asked = (self.game.hero_told_for, self.game.villain_told_for)
        return tuple(role for role, has_asked in zip(ROLES, asked, strict=True) if has_asked)

    def roles_of(self, viewer: Membership) -> tuple[Role, ...]:
        return tuple(role for role in ROLES if self.seats[role].member_id == viewer.pk)

    def persona(self, role: Role) -> str:
        return self.seats[role].persona or f"The {role}"

    def handed_on(self) -> Heel:
        """The game for the next command of this same act, which then need not read it again."""
        game = copy(self.game)
        game.__dict__["board"] = self
        return game

    def require_seat(self, actor: Membership) -> tuple[Role, ...]:
        """Only a command can pass a stand-in to another, and it does so for the computer."""
        if actor.is_stand_in and self.computer:
            return (self.computer,)
        if not (roles := self.roles_of(actor)):
            raise Forbidden("not_seated", "Only the game’s two players can do that.", rule="heel")
        return roles


def with_pieces(games: QuerySet[Heel]) -> QuerySet[Heel]:
    seats = Prefetch("session__seats", Seat.objects.select_related("member"))
    held = ("session__seats__holdings", "session__seats__notes")
    return games.select_related("session").prefetch_related(seats, *held, "slips", "episodes")


def board_of(game: Heel) -> Board:
    """As it is stored now."""
    return game.__dict__.get("board") or lay_out(with_pieces(Heel.objects.all()).get(pk=game.pk))


def lay_out(game: Heel) -> Board:
    """`game` comes from `with_pieces`."""
    seats = {cast(Role, seat.role): seat for seat in game.session.seats.all()}
    table = Tableau(
        slips_return=game.slips_return,
        dealt=game.dealt,
        episodes=tuple(map(_episode, game.episodes.all())),
        tokens=Tokens(*(_tokens(seats[role]) for role in ROLES)),
        strikes=game.strikes,
        conceded=cast(Role, game.conceded) or None,
        abandoned=game.abandoned,
    )
    notes = Notes(*(tuple(note.slip for note in seats[role].notes.all()) for role in ROLES))
    slips = {slip.number: slip.text for slip in game.slips.all()}
    return Board(game, seats, slips, Game(table, notes))


def _episode(row: Episode) -> rules.Episode:
    stake = None if row.staked is None else (row.staked, row.number - row.staked)
    return rules.Episode(row.number, (row.first, row.second), stake, row.picked, row.weakness)


def _tokens(seat: Seat) -> int:
    return sum(holding.count for holding in seat.holdings.all() if holding.kind == TOKEN)
