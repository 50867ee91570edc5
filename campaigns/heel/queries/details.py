"""The one way that a game of Achilles' Heel is shown. All that is secret passes through `view`."""

from collections import defaultdict

from django.conf import settings
from django.db.models import QuerySet

from campaigns.core.queries.events import events
from campaigns.heel.queries.board import Board, lay_out, with_pieces
from campaigns.heel.queries.shapes import (
    HeelEpisode,
    HeelGame,
    HeelPlayer,
    HeelSlip,
    HeelStrike,
    HeelTokens,
)
from campaigns.models.campaign import Invitation, Membership
from campaigns.models.event import Event
from campaigns.models.heel import Heel, HeelMode
from heartbreaker.rules.errors import Forbidden
from heartbreaker.rules.heel.game import View, view
from heartbreaker.rules.heel.table import EPISODES, ROLES, Episode, Role, Tokens, opponent

Told = dict[tuple[str, int], str]


def game_for(viewer: Membership, game: Heel, seat: Role | None = None) -> HeelGame:
    """Whoever holds both seats is shown the notes of the one that they ask for, or neither's."""
    return shown(viewer, in_full(Heel.objects.all()).get(pk=game.pk), seat)


def game_log(viewer: Membership, game: Heel) -> QuerySet[Event]:
    return events(viewer).filter(session=game.session_id)


def in_full(games: QuerySet[Heel]) -> QuerySet[Heel]:
    games = with_pieces(games).select_related("session__campaign", "rematch")
    return games.prefetch_related("captions", "session__invitations")


def shown(viewer: Membership, game: Heel, seat: Role | None = None) -> HeelGame:
    """`game` comes from `in_full`."""
    board, session = lay_out(game), game.session
    roles, table = board.roles_of(viewer), board.table
    seen = view(board.state, _eyes(roles, seat))
    told: Told = defaultdict(str, {(row.part, row.number): row.text for row in game.captions.all()})
    codes = {link.kind: link.code for link in session.invitations.all() if roles}
    hero, villain = (_player(board, role) for role in ROLES)
    return HeelGame(
        id=game.pk,
        title=f"{hero.persona or 'A hero'} vs. {villain.persona or 'an unknown villain'}",
        issue=session.number,
        status=_status(board),
        campaign=None if session.campaign.standalone else session.campaign_id,
        live=f"{settings.PATH_PREFIX}/live/{session.campaign_id}/",
        started_at=session.opened_at,
        mode=HeelMode(game.mode),
        level=board.computer and ("easy" if game.easy else "hard"),
        slips_return=table.slips_return,
        invite_code=codes.get(Invitation.Kind.SEAT) if board.free_seat else None,
        watch_code=codes.get(Invitation.Kind.WATCH),
        free_seat=board.free_seat,
        hero=hero,
        villain=villain,
        roles=roles,
        role=seen.role,
        phase=table.phase,
        episode=table.episode_number,
        step=table.step,
        turn=table.turn,
        my_turn=table.turn in roles,
        slips=tuple(_slip(seen, number, text) for number, text in board.slips.items()),
        noted=seen.noted,
        drawn=table.unfinished.drawn if table.unfinished else (),
        stake=(table.unfinished.stake or ()) if table.unfinished else (),
        tokens=_tokens(table.tokens),
        bank=table.bank,
        opening=told["opening", 0],
        episodes=tuple(_episode(episode, told) for episode in table.episodes),
        setting=told["setting", 0],
        strikes=tuple(_strike(number, told) for number in range(1, table.strikes + 1)),
        ending=told["ending", 0],
        ended=table.ended,
        winner=table.winner,
        conceded=table.conceded,
        weaknesses=seen.revealed.weaknesses if seen.revealed else None,
        rematch=game.rematch.pk if hasattr(game, "rematch") else None,
        told_for=board.told_for,
    )


def _eyes(roles: tuple[Role, ...], seat: Role | None) -> Role | None:
    if seat and seat not in roles:
        raise Forbidden("not_your_role", f"The {seat}’s notes are not yours to read.", rule="heel")
    return roles[0] if len(roles) == 1 else seat


def _player(board: Board, role: Role) -> HeelPlayer:
    seat, computer = board.seats[role], role == board.computer
    name = "The computer" if computer else seat.member.name if seat.member else ""
    return HeelPlayer(role, seat.persona, name, bool(name), computer, seat.character_id)


def _status(board: Board) -> str:
    table = board.table
    if table.winner:
        conceded = f": {board.persona(opponent(table.winner))} conceded" if table.conceded else ""
        return f"{board.persona(table.winner)} won{conceded}"
    if table.phase == "setup":
        return f"Waiting for a {board.free_seat}" if board.free_seat else "Writing the slips"
    if table.phase == "battle":
        return "The final battle"
    return "Abandoned" if table.abandoned else f"Episode {table.episode_number} of {EPISODES}"


def _slip(seen: View, number: int, text: str) -> HeelSlip:
    weak = number in seen.known_weak
    return HeelSlip(
        number=number,
        text=text,
        known="unknown" if number in seen.suspects else "weakness" if weak else "safe",
        noted_by=_noted_by(seen, number),
        chance=float(seen.chance_of_weakness(number)),
        in_pile=number in seen.table.pile,
    )


def _noted_by(seen: View, slip: int) -> Role | None:
    if seen.revealed:
        return next((role for role in ROLES if slip in seen.revealed.of(role)), None)
    return seen.role if slip in seen.noted else None


def _episode(episode: Episode, told: Told) -> HeelEpisode:
    return HeelEpisode(
        number=episode.number,
        drawn=episode.drawn,
        stake=episode.stake or (),
        picked=episode.picked,
        weakness=episode.weakness,
        won=_tokens(episode.winnings),
        narrator=episode.narrator if episode.picked else None,
        scenario=told["scenario", episode.number],
        choice=told["choice", episode.number],
        outcome=told["outcome", episode.number],
    )


def _strike(number: int, told: Told) -> HeelStrike:
    return HeelStrike(number, ROLES[(number - 1) % 2], told["strike", number])


def _tokens(tokens: Tokens) -> HeelTokens:
    return HeelTokens(tokens.hero, tokens.villain)
