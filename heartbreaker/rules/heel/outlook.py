"""A player's exact chance of winning, playing their best against a plain opponent.

Slips that a player knows the same about are alike, which leaves few enough positions to try all.
"""

from collections import Counter
from functools import cache
from itertools import combinations
from statistics import fmean
from typing import Literal, NamedTuple

from heartbreaker.rules.heel import plain
from heartbreaker.rules.heel.game import View
from heartbreaker.rules.heel.table import EPISODES, TOKENS_TO_WIN, Pair, Role

Mark = Literal["safe", "suspect", "weak"]
Marks = tuple[Mark, Mark]


class Outlook(NamedTuple):
    """A view, less all that makes no difference to who wins."""

    role: Role
    slips_return: bool
    episode: int
    hero_needs: int
    pile: tuple[Mark, ...]
    suspects: int
    at_large: int


def mark(view: View, slip: int) -> Mark:
    if slip in view.suspects:
        return "suspect"
    return "weak" if slip in view.known_weak else "safe"


def outlook(view: View, role: Role) -> Outlook:
    table = view.table
    return Outlook(
        role=role,
        slips_return=table.slips_return,
        episode=table.episode_number,
        hero_needs=TOKENS_TO_WIN - table.tokens.hero,
        pile=tuple(sorted(mark(view, slip) for slip in table.pile)),
        suspects=len(view.suspects),
        at_large=view.at_large,
    )


@cache
def before_draw(now: Outlook) -> float:
    """The chance that the hero wins, as are all the figures here."""
    if now.hero_needs <= 0:
        return 1.0
    if now.hero_needs > sum(range(now.episode, EPISODES + 1)):
        return 0.0
    draws = _draws(now.pile)
    chances = [_after_draw(_take_out(now, drawn), drawn) for drawn in draws]
    return fmean(chances, draws.values())


def after_stake(now: Outlook, drawn: Marks, stake: Pair) -> float:
    sides = range(2) if now.role == "hero" else plain.larger_piles(stake)
    chances = [after_pick(now, drawn[side], stake[side]) for side in sides]
    return max(chances) if now.role == "hero" else sum(chances) / len(chances)


@cache
def after_pick(now: Outlook, picked: Mark, tokens: int) -> float:
    missed = now._replace(episode=now.episode + 1)
    won = missed._replace(hero_needs=now.hero_needs - tokens)
    if picked != "suspect":
        return before_draw(won if picked == "safe" else missed)
    risk = now.at_large / now.suspects
    if_weak = before_draw(_learn(missed, "weak")) if risk > 0 else 0.0
    if_safe = before_draw(_learn(won, "safe")) if risk < 1 else 0.0
    return risk * if_weak + (1 - risk) * if_safe


def _after_draw(now: Outlook, drawn: Marks) -> float:
    if now.role == "hero":
        return fmean([after_stake(now, drawn, stake) for stake in plain.even_stakes(now.episode)])
    return min(after_stake(now, drawn, stake) for stake in plain.all_stakes(now.episode))


@cache
def _draws(pile: tuple[Mark, ...]) -> Counter[Marks]:
    return Counter(combinations(pile, 2))


def _take_out(now: Outlook, drawn: Marks) -> Outlook:
    return now if now.slips_return else now._replace(pile=_without(now.pile, *drawn))


def _learn(now: Outlook, truth: Mark) -> Outlook:
    """A suspect has been tested. If slips return, it may be drawn again as what it is."""
    pile = tuple(sorted((truth, *_without(now.pile, "suspect")))) if now.slips_return else now.pile
    at_large = now.at_large - (truth == "weak")
    return now._replace(pile=pile, suspects=now.suspects - 1, at_large=at_large)


def _without(pile: tuple[Mark, ...], *marks: Mark) -> tuple[Mark, ...]:
    rest = list(pile)
    for each in marks:
        rest.remove(each)
    return tuple(rest)
