"""Stored games of Achilles' Heel, with the notes and the draws chosen by the test."""

from random import Random

from campaigns.heel.commands import play, storing
from campaigns.heel.commands.seating import take_seat
from campaigns.heel.commands.starting import NewHeel, start_game
from campaigns.heel.queries.details import game_for
from tests.rules.heel_games import NOTES

THINGS = [
    "a rubber chicken",
    "wet socks",
    "hold music",
    "glitter",
    "an accordion",
    "lukewarm soup",
    "a revolving door",
    "bubble wrap",
    "a goose with a grudge",
    "a very small horse",
]
DRAWS = [(1, 6), (9, 2), (3, 7), (4, 10), (5, 8)]


class Rigged(Random):
    """Deals these notes, and draws `DRAWS` in order. Whatever else is left to it is seeded."""

    def __init__(self, notes):
        super().__init__(27)
        self.notes = notes

    def sample(self, pile, count):
        if (len(pile), count) == (10, 8):
            return [*self.notes.hero, *self.notes.villain]
        if count == 2:
            return next(list(drawn) for drawn in DRAWS if drawn[0] in pile)
        return super().sample(pile, count)


def rig(monkeypatch, notes=NOTES):
    """By default the hero notes 1 to 4 and the villain 5 to 8, so 9 and 10 are the weaknesses."""
    monkeypatch.setattr(storing, "chance", Rigged(notes))


def started(member, character=None, **options):
    new = {"role": "hero", "persona": "Starling", "slips": THINGS, **options}
    return start_game(actor=member, new=NewHeel(**new), character=character and character.pk)


def seated(hero, villain, **options):
    game = started(hero, **options)
    take_seat(actor=villain, game=game, persona="The Auditor")
    return game


def move(game, hero, villain):
    """The next move: every token goes on the first slip, and the hero picks it."""
    now = game_for(hero, game)
    player = {"actor": villain if now.turn == "villain" else hero, "game": game}
    match now.phase:
        case "stake":
            play.stake(**player, tokens=(now.episode, 0))
        case "pick":
            play.pick(**player, slip=now.drawn[0])
        case phase:
            commands = {"setup": play.deal, "draw": play.draw, "battle": play.strike}
            commands[phase](**player)


def play_until(phase, game, hero, villain, episode=None):
    while (now := game_for(hero, game)).phase != phase or episode not in (None, now.episode):
        move(game, hero, villain)
    return now
