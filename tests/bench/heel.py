"""Plays seeded games of Achilles' Heel between strategies: `python -m tests.bench.heel`.

Exits with 1 if a reference figure is not reproduced or the computer misses a target.
"""

import sys
import time
from random import Random

import click

from heartbreaker.rules.heel import moves, outlook
from heartbreaker.rules.heel.computer import COMPUTER
from heartbreaker.rules.heel.game import Game, view
from heartbreaker.rules.heel.table import Tableau
from tests.rules.heel_matches import hero_wins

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


def slowest_answer_ms():
    """The first choice of a game with nothing remembered, which has the most to look ahead at."""
    chance, times = Random(0), []
    for slips_return in (False, True):
        drawn = moves.draw(moves.deal(Game(Tableau(slips_return)), chance), "villain", chance)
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
