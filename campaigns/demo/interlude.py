"""The demo's game of Achilles' Heel. Chance decides it, so the hero has a line for every case."""

from typing import Any

from campaigns.heel.commands import play
from campaigns.heel.commands.narration import narrate
from campaigns.heel.commands.starting import NewHeel, start_game
from campaigns.heel.queries.board import board_of
from campaigns.models.campaign import Membership
from campaigns.models.heel import Heel, HeelMode
from heartbreaker.rules.heel.computer import COMPUTER
from heartbreaker.rules.heel.game import view


def play_heel(hero: Membership, told: dict[str, Any]) -> None:
    escapes, blows = told["escapes"], iter(told["blows"])
    new = NewHeel("hero", told["persona"], list(escapes), HeelMode.COMPUTER, told["opponent"])
    game = start_game(actor=hero, new=new)
    play.deal(actor=hero, game=game, text=told["opening"])
    while not (seen := view(board_of(game).state, "hero")).table.ended:
        if seen.table.phase == "pick":
            _face(hero, game, COMPUTER["hard"].pick(seen), list(escapes.values()))
        else:
            play.strike(actor=hero, game=game, text=next(blows))
    if seen.table.winner == "hero":
        narrate(actor=hero, game=game, part="ending", text=told["ending"])


def _face(hero: Membership, game: Heel, slip: int, escapes: list[str]) -> None:
    play.pick(actor=hero, game=game, slip=slip)
    if not (episode := board_of(game).table.played[-1]).weakness:
        text = escapes[slip - 1]
        narrate(actor=hero, game=game, part="outcome", number=episode.number, text=text)
