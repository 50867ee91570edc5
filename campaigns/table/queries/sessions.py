"""Evenings of Fantasy Heartbreaker: who sat at each, and what they hold."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet

from campaigns.models.campaign import Membership
from campaigns.models.conflict import Conflict
from campaigns.models.session import Game, Holding, Seat, Session
from heartbreaker import sql
from heartbreaker.rules.errors import Missing
from heartbreaker.rules.ratings import Hand, Token

FOUGHT = """
    SELECT session_id, COUNT(*) FROM campaigns_conflict WHERE session_id IN {} GROUP BY session_id
"""


@dataclass(frozen=True)
class ShownHand:
    white: int
    black: int
    law: int
    chaos: int

    @property
    def held(self) -> list[tuple[Token, int]]:
        return [(token, count) for token in Token if (count := getattr(self, token))]


@dataclass(frozen=True)
class ShownSeat:
    """`burden` is what the reckoning gave, after what was `waived`."""

    character: int
    name: str
    hand: ShownHand
    burden: int
    waived: int


@dataclass(frozen=True)
class ShownSession:
    """`dice`, `ratings` and `refresh` are the options as they stood when it opened."""

    id: int
    number: int
    opened_at: datetime
    ended_at: datetime | None
    dice: str
    ratings: str
    refresh: str
    seats: list[ShownSeat]
    conflicts: int


def evenings(viewer: Membership) -> QuerySet[Session]:
    """Latest first."""
    here = Session.objects.filter(campaign=viewer.campaign_id, game=Game.HEARTBREAKER)
    return here.order_by("-number")


def open_evening(viewer: Membership) -> Session | None:
    where = "campaign_id = %s AND game = %s AND ended_at IS NULL"
    return sql.first(Session, where, viewer.campaign_id, Game.HEARTBREAKER)


def latest(viewer: Membership, limit: int, offset: int) -> list[ShownSession]:
    return sessions(evenings(viewer)[offset : offset + limit])


def require_evening(row: Session) -> None:
    """A game of Achilles' Heel is a session too, with its own pages and its own secrets."""
    if row.game != Game.HEARTBREAKER:
        raise Missing


def session(viewer: Membership, row: Session) -> ShownSession:
    require_evening(row)
    return sessions(evenings(viewer).filter(pk=row.pk))[0]


def sessions(which: Iterable[Session]) -> list[ShownSession]:
    if not (rows := list(which)):
        return []
    ids = [row.pk for row in rows]
    fought = dict(sql.rows(FOUGHT.format(sql.slots(ids)), *ids))
    seats = sql.children(Seat, "session_id", rows)
    taken = [seat for each in seats.values() for seat in each if seat.character_id]
    sql.follow_all(taken, "character")
    held = sql.children(Holding, "seat_id", taken)
    shown = {seat.pk: _seat(seat, held[seat.pk]) for seat in taken}
    return [
        _session(row, [shown[s.pk] for s in seats[row.pk] if s.pk in shown], fought.get(row.pk, 0))
        for row in rows
    ]


def has_open_conflict(row: Session) -> bool:
    return row.conflicts.filter(status=Conflict.Status.OPEN).exists()


def seats_with_hands() -> QuerySet[Seat]:
    taken = Seat.objects.filter(character__isnull=False)
    return taken.select_related("character").prefetch_related("holdings")


def seat_now(session: int, character: int) -> ShownSeat | None:
    seat = seats_with_hands().filter(session=session, character=character).first()
    return _seat(seat, seat.holdings.all()) if seat else None


def hand_of(seat: Seat) -> Hand:
    return _hand(seat.holdings.all())


def _hand(holdings: Iterable[Holding]) -> Hand:
    counts = {holding.kind: holding.count for holding in holdings}
    return {token: counts.get(token, 0) for token in Token}


def _session(row: Session, seats: list[ShownSeat], conflicts: int) -> ShownSession:
    rules = row.rules
    options = rules.dice, rules.ratings, rules.refresh
    return ShownSession(row.pk, row.number, row.opened_at, row.ended_at, *options, seats, conflicts)


def _seat(seat: Seat, holdings: Iterable[Holding]) -> ShownSeat:
    assert seat.character
    hand = ShownHand(*_hand(holdings).values())
    return ShownSeat(seat.character.pk, seat.character.name, hand, seat.burden, seat.waived)
