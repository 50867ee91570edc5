"""Exact chances, as fractions. Outcomes are counted in whole numbers and divided once."""

from fractions import Fraction
from itertools import accumulate
from math import comb

from heartbreaker.rules.dice import FACES, TARGET


def chance_to_owe(at_least: int, *, stones: int, boxes: int, foe_target: int = TARGET) -> Fraction:
    """The chance that `stones` cost this much Life or more, with up to `boxes` to draw on."""
    if at_least <= 0:
        return Fraction(1)
    foe = _ways(stones, foe_target)
    own_at_most = list(accumulate(_ways(boxes, TARGET)))
    owing = sum(ways * own_at_most[min(lead, boxes)] for lead, ways in enumerate(foe[at_least:]))
    return Fraction(owing, sum(foe) * own_at_most[boxes])


def chance_to_get_level(short: int, *, boxes: int) -> Fraction:
    """The chance that drawing on up to `boxes` brings the `short` successes that are missing."""
    # A player's die succeeds half the time, so only the few ways of failing need counting.
    return 1 - Fraction(sum(comb(boxes, successes) for successes in range(short)), 2**boxes)


def _ways(dice: int, target: int) -> list[int]:
    """How many of all the ways the dice can fall give 0, 1, 2… successes."""
    hits = sum(face >= target for face in FACES)
    misses = len(FACES) - hits
    ways = [misses**dice]
    for successes in range(dice):
        ways.append(ways[-1] * (dice - successes) * hits // ((successes + 1) * misses))
    return ways
