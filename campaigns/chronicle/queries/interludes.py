"""A campaign's games of Achilles' Heel, as text to search or to keep."""

from campaigns.heel.queries.games import interludes
from campaigns.heel.queries.shapes import HeelGame
from campaigns.models.campaign import Membership
from campaigns.models.session import Game


def all_interludes(viewer: Membership) -> list[HeelGame]:
    return interludes(viewer, limit=viewer.campaign.sessions.filter(game=Game.HEEL).count())


def narration(game: HeelGame) -> list[str]:
    episodes = [
        text for each in game.episodes for text in (each.scenario, each.choice, each.outcome)
    ]
    battle = [game.setting, *(strike.text for strike in game.strikes)]
    return [text for text in (game.opening, *episodes, *battle, game.ending) if text]
