"""Whole games of Achilles' Heel between two strategies."""

from random import Random

from heartbreaker.rules.heel import moves, plain
from heartbreaker.rules.heel.computer import COMPUTER, Player
from heartbreaker.rules.heel.game import Game, view
from heartbreaker.rules.heel.table import EPISODES, Tableau


def players(chance):
    def plain_pick(seen):
        episode = seen.table.unfinished
        return episode.drawn[chance.choice(plain.larger_piles(episode.stake))]

    def stake_among(stakes):
        return lambda seen: chance.choice(stakes(seen.table.episode_number))

    def any_pick(seen):
        return chance.choice(seen.table.unfinished.drawn)

    return {
        "random": Player(stake_among(plain.all_stakes), any_pick),
        "plain": Player(stake_among(plain.even_stakes), plain_pick),
        **COMPUTER,
    }


def play(hero, villain, chance, *, slips_return=False):
    game = moves.deal(Game(Tableau(slips_return=slips_return)), chance)
    for _ in range(EPISODES):
        game = moves.draw(game, "villain", chance)
        game = moves.stake(game, "villain", villain.stake(view(game, "villain")))
        game = moves.pick(game, "hero", hero.pick(view(game, "hero")))
    while not game.table.winner:
        game = moves.strike(game, game.table.striker)
    return game


def hero_wins(hero, villain, games, seed):
    chance = Random(seed)
    cast = players(chance)
    winners = (play(cast[hero], cast[villain], chance).table.winner for _ in range(games))
    return sum(winner == "hero" for winner in winners) / games
