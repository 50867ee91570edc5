"""Lists of games of Achilles' Heel: those still being played first, and then the latest."""

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from campaigns.core.access import present_members
from campaigns.heel.queries.board import board_of
from campaigns.heel.queries.details import in_full, shown
from campaigns.heel.queries.shapes import HeelGame
from campaigns.models.campaign import Membership
from campaigns.models.heel import Heel
from campaigns.models.session import Seat
from heartbreaker.accounts.models import User
from heartbreaker.rules.errors import Refusal
from heartbreaker.rules.heel.moves import require_unended
from heartbreaker.rules.heel.table import Role


def my_games(user: User, limit: int = 6, offset: int = 0) -> list[HeelGame]:
    """Those in which the user has a seat, and the stand-alone ones that they came to watch."""
    members = present_members().filter(user=user)
    seated = Exists(Seat.objects.filter(session=OuterRef("session"), member__user=user))
    games = Heel.objects.filter(session__campaign__in=members.values("campaign"))
    found = _page(games.filter(seated | Q(session__campaign__standalone=True)), limit, offset)
    homes = members.filter(campaign__in={game.session.campaign_id for game in found})
    viewers = {member.campaign_id: member for member in homes}
    return [shown(viewers[game.session.campaign_id], game) for game in found]


def interludes(viewer: Membership, limit: int = 6, offset: int = 0) -> list[HeelGame]:
    games = Heel.objects.filter(session__campaign=viewer.campaign_id)
    return [shown(viewer, game) for game in _page(games, limit, offset)]


def require_free_seat(game: Heel) -> Role:
    board = board_of(game)
    require_unended(board.table)
    if not board.free_seat:
        detail = "Both seats are taken. Ask a player for the link to watch."
        raise Refusal("seat_taken", detail)
    return board.free_seat


def _page(games: QuerySet[Heel], limit: int, offset: int) -> list[Heel]:
    latest = games.order_by(F("session__ended_at").desc(nulls_first=True), "-pk")
    return list(in_full(latest)[offset : offset + limit])
