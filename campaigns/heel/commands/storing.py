"""What the commands of Achilles' Heel share: saving what the rules gave, and saying so."""

from dataclasses import replace
from random import Random, SystemRandom
from typing import Any

from django.utils import timezone

from campaigns.core.act import record
from campaigns.heel.queries.board import Board, board_of
from campaigns.models.campaign import Campaign
from campaigns.models.heel import TOKEN, Episode, Heel, Note
from campaigns.models.session import Holding
from heartbreaker.rules.heel import moves
from heartbreaker.rules.heel import table as rules
from heartbreaker.rules.heel.game import Game
from heartbreaker.rules.heel.table import ROLES, Role, Tableau

chance: Random = SystemRandom()


def store(board: Board, state: Game) -> Board:
    """Writes what differs, and gives the board as it now stands."""
    was, table = board.table, state.table
    if state.notes != board.state.notes:
        _store_notes(board, state)
    if table.episodes != was.episodes:
        _store_episode(board.game, table.episodes[-1])
    for role in ROLES:
        if table.tokens.of(role) != was.tokens.of(role):
            held = Holding.objects.filter(seat=board.seats[role], kind=TOKEN)
            held.update(count=table.tokens.of(role))
    _store_table(board.game, table)
    return replace(board, state=state)


def say(board: Board, role: Role | None, verb: str, text: str, **data: Any) -> None:
    """Everyone hears it, so nothing said here may depend on the notes before the end."""
    hero = board.seats["hero"].character if verb == "ended" else None
    record(
        f"heel.{verb}",
        text,
        data={"game": board.game.pk, "role": role, **data},
        characters=[hero] if hero else [],
        session=board.game.session,
        anonymous=board.unattended or (role is not None and role == board.computer),
    )


def deal_missing_notes(campaign: Campaign) -> None:
    """An export leaves out the notes of an unfinished game, so its import needs new ones."""
    games = Heel.objects.filter(session__campaign=campaign, dealt=True)
    for game in games.exclude(session__seats__notes__isnull=False):
        board = board_of(game)
        _store_notes(board, moves.deal_to_fit(board.table, chance))


def _store_notes(board: Board, state: Game) -> None:
    Note.objects.bulk_create(
        Note(seat=board.seats[role], slip=slip) for role in ROLES for slip in state.notes.of(role)
    )


def _store_episode(game: Heel, episode: rules.Episode) -> None:
    if episode.stake is None:
        first, second = episode.drawn
        Episode.objects.create(game=game, number=episode.number, first=first, second=second)
    else:
        row = Episode.objects.filter(game=game, number=episode.number)
        row.update(staked=episode.stake[0], picked=episode.picked, weakness=episode.weakness)


def _store_table(game: Heel, table: Tableau) -> None:
    game.dealt, game.strikes = table.dealt, table.strikes
    game.conceded, game.abandoned = table.conceded or "", table.abandoned
    game.save(update_fields=["dealt", "strikes", "conceded", "abandoned"])
    if table.ended:
        game.session.ended_at = timezone.now()
        game.session.save(update_fields=["ended_at"])
