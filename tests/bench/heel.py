"""Plays seeded games of Achilles' Heel between strategies: `python -m tests.bench.heel`.

Exits with 1 if a reference figure is not reproduced or the computer misses a target.
"""

import sys
import time
from random import Random

import click

from heartbreaker.rules.heel import moves, outlook, plain
from heartbreaker.rules.heel.computer import COMPUTER, Player
from heartbreaker.rules.heel.game import Game, view
from heartbreaker.rules.heel.table import EPISODES, Table

# Hero, villain, games, and the bounds on the share that the hero wins.
MATCHES = [
    ("random", "random", 100_000, 0.286 - 0.005, 0.286 + 0.005),
    ("plain", "plain", 100_000, 0.443 - 0.005, 0.443 + 0.005),
    ("hard", "plain", 20_000, 0.60, 1),
    ("plain", "hard", 20_000, 0, 1 - 0.74),
    ("easy", "plain", 20_000, 0, 0.60),
    ("plain", "easy", 20_000, 1 - 0.74, 1),
]
SLOWEST_ANSWER_MS = 100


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
    game = moves.deal(Game(Table(slips_return=slips_return)), chance)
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


def slowest_answer_ms():
    """The first choice of a game with nothing remembered, which has the most to look ahead at."""
    chance, times = Random(0), []
    for slips_return in (False, True):
        drawn = moves.draw(moves.deal(Game(Table(slips_return)), chance), "villain", chance)
        staked = moves.stake(drawn, "villain", (1, 0))
        hard = COMPUTER["hard"]
        for choose, seen in (hard.stake, view(drawn, "villain")), (hard.pick, view(staked, "hero")):
            outlook.before_draw.cache_clear()
            outlook.after_pick.cache_clear()
            started = time.process_time()
            choose(seen)
            times.append(time.process_time() - started)
    return 1000 * max(times)


@click.command(help=__doc__)
@click.option("--seed", default=27, show_default=True)
def main(seed):
    slowest = slowest_answer_ms()
    held = [slowest <= SLOWEST_ANSWER_MS]
    click.echo(f"Slowest answer: {slowest:.0f} ms (at most {SLOWEST_ANSWER_MS})")
    click.echo("hero     villain    games  hero wins  villain wins")
    for hero, villain, games, least, most in MATCHES:
        share = hero_wins(hero, villain, games, seed)
        held.append(least <= share <= most)
        missed = "" if held[-1] else f"  MISSED: the hero should win {least:.1%} to {most:.1%}"
        click.echo(f"{hero:8} {villain:8} {games:7,} {share:10.1%} {1 - share:13.1%}{missed}")
    sys.exit(not all(held))


if __name__ == "__main__":
    main()
