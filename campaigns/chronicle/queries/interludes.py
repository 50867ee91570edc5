"""A campaign's games of Achilles' Heel, as text to search or to keep."""

from campaigns.chronicle.telling.voice import Names, Span, Voice, Words
from campaigns.heel.queries.games import interludes
from campaigns.heel.queries.shapes import HeelEpisode, HeelGame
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


def episode_told(game: HeelGame, episode: HeelEpisode) -> Words:
    """What was drawn and picked, which nobody need have narrated."""
    if episode.picked is None:
        return ()
    slips: dict[int, Words] = {slip.number: (Span(slip.text, "trait"),) for slip in game.slips}
    first, second = (slips[number] for number in episode.drawn)
    return Voice(episode.number, Names(())).say(
        "episode.weakness" if episode.weakness else "episode.safe",
        hero=game.hero.persona or "the hero",
        villain=game.villain.persona or "the villain",
        first=first,
        second=second,
        picked=slips[episode.picked],
    )
