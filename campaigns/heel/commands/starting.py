"""Starting a game of Achilles' Heel: alone, inside a campaign, or as a rematch."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction

from campaigns.core import access
from campaigns.core.act import command
from campaigns.core.commands.campaigns import found_campaign
from campaigns.core.control import controls, require_control, require_kept
from campaigns.heel.commands.seating import follow_persona
from campaigns.heel.commands.slips import clean_slips
from campaigns.heel.commands.storing import say
from campaigns.heel.queries.board import Board, board_of
from campaigns.models.campaign import Campaign, Invitation, Membership
from campaigns.models.campaign import Role as MemberRole
from campaigns.models.heel import TOKEN, Heel, HeelMode, Slip
from campaigns.models.session import Game, Holding, Seat, Session
from characters.models import Character
from heartbreaker.accounts.models import User
from heartbreaker.rules.errors import Refusal, TooLarge
from heartbreaker.rules.heel.computer import Level
from heartbreaker.rules.heel.table import ROLES, SLIPS, Role, opponent
from heartbreaker.rules.text import one_line
from heartbreaker.seed_data import heel as stock

MAX_GAMES = 2000


@dataclass(frozen=True)
class NewHeel:
    """Without `slips`, the ten start blank. `opponent` names the other seat's persona.

    `slips_return` puts drawn slips back in the pile. `level` is the computer's.
    """

    role: Role
    persona: str
    slips: list[str] | None = None
    mode: HeelMode = HeelMode.TWO_DEVICES
    opponent: str = ""
    level: Level = "hard"
    slips_return: bool = False


@transaction.atomic
def start_alone(*, user: User, new: NewHeel) -> tuple[Membership, Heel]:
    """A stand-alone game has a hidden campaign, with no GM, for its members and its log."""
    member = found_campaign(user, "Achilles’ Heel", standalone=True, role=MemberRole.PLAYER)
    return member, start_game(actor=member, new=new)


@command
def start_game(*, actor: Membership, new: NewHeel, character: int | None = None) -> Heel:
    """`character` is the hero, and gives the hero's persona if nobody does."""
    access.require_player(actor, "start a game")
    _require_room(actor)
    seats = {seat.role: seat for seat in _seats(actor, new, _hero(actor, character))}
    slips = [""] * len(SLIPS) if new.slips is None else clean_slips(new.slips)
    game = Heel(mode=new.mode, easy=new.level == "easy", slips_return=new.slips_return)
    board = _lay_table(actor.campaign, game, [seats[role] for role in ROLES], slips)
    text = f"{actor.name} started a game of Achilles’ Heel as {board.persona(new.role)}."
    say(board, new.role, "started", text)
    return game


@command
def rematch(*, actor: Membership, game: Heel) -> Heel:
    """The same personas and slips, with the players swapped. Whoever asks second gets that game."""
    old = board_of(game)
    role, *_ = old.require_seat(actor)
    if not old.table.ended:
        raise Refusal("game_not_over", "Finish this game before a rematch.", rule="heel")
    if begun := Heel.objects.filter(previous=game).first():
        return begun
    _require_room(actor)
    again = Heel(mode=game.mode, easy=game.easy, slips_return=game.slips_return, previous=game)
    seats = [_swapped(old, each) for each in ROLES]
    board = _lay_table(actor.campaign, again, seats, list(old.slips.values()))
    text = f"{actor.name} started a rematch of Achilles’ Heel, with the roles swapped."
    say(board, opponent(role), "started", text)
    return again


def _require_room(actor: Membership) -> None:
    """Games that somebody only watched do not count against them."""
    if actor.campaign.standalone:
        alone = Seat.objects.filter(member__user=actor.user_id, session__campaign__standalone=True)
        count = alone.values("session").distinct().count()
        detail = f"One person can play {MAX_GAMES:,} games outside a campaign at most."
    else:
        count = actor.campaign.sessions.filter(game=Game.HEEL).count()
        detail = f"A campaign holds {MAX_GAMES:,} interludes at most."
    if count >= MAX_GAMES:
        raise TooLarge("too_many", detail)


def _hero(actor: Membership, character: int | None) -> Character | None:
    if character is None:
        return None
    hero = access.get(actor, Character, character)
    require_control(actor, hero, "make them the hero")
    require_kept(hero)
    return hero


def _seats(actor: Membership, new: NewHeel, hero: Character | None) -> list[Seat]:
    typed = {new.role: new.persona, opponent(new.role): new.opponent}
    typed["hero"] = typed["hero"].strip() or (hero.name if hero else "")
    mine = Seat(role=new.role, member=actor, persona=one_line(typed[new.role], "persona"))
    theirs = _other_seat(actor, new, typed[opponent(new.role)])
    (mine if new.role == "hero" else theirs).character = hero
    return [mine, theirs]


def _other_seat(actor: Membership, new: NewHeel, typed: str) -> Seat:
    role = opponent(new.role)
    if not typed.strip() and new.mode != HeelMode.TWO_DEVICES:
        typed = stock.any_persona(role)
    persona = one_line(typed, "opponent") if typed.strip() else ""
    return Seat(
        role=role, member=actor if new.mode == HeelMode.ONE_DEVICE else None, persona=persona
    )


def _swapped(old: Board, role: Role) -> Seat:
    """A character stays the hero only in the hands of someone who may play them."""
    member, was = old.seats[opponent(role)].member, old.seats[role]
    stays = member and was.character and controls(member, was.character)
    persona = was.persona or stock.any_persona(role)
    return Seat(
        role=role, member=member, persona=persona, character=was.character if stays else None
    )


def _lay_table(campaign: Campaign, game: Heel, seats: list[Seat], slips: Sequence[str]) -> Board:
    issue = campaign.sessions.filter(game=Game.HEEL).count() + 1
    game.session = Session.objects.create(campaign=campaign, game=Game.HEEL, number=issue)
    game.save()
    for seat in seats:
        seat.session = game.session
        if game.mode != HeelMode.ONE_DEVICE:
            follow_persona(seat)
    Seat.objects.bulk_create(seats)
    Holding.objects.bulk_create(Holding(seat=seat, kind=TOKEN) for seat in seats)
    Slip.objects.bulk_create(
        Slip(game=game, number=n, text=text) for n, text in enumerate(slips, 1)
    )
    board = board_of(game)
    _invite(campaign, board)
    return board


def _invite(campaign: Campaign, board: Board) -> None:
    """An interlude needs no links: a campaign's members can see it, and nobody else may."""
    if campaign.standalone:
        kinds = [Invitation.Kind.WATCH] + [Invitation.Kind.SEAT] * bool(board.free_seat)
        for kind in kinds:
            Invitation.objects.create(campaign=campaign, kind=kind, session=board.game.session)
