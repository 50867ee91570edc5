"""The computer player. Each choice is a function of its seat's view, and of nothing else."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, TypeVar
from zlib import crc32

from heartbreaker.rules.heel import plain
from heartbreaker.rules.heel.game import View
from heartbreaker.rules.heel.outlook import after_pick, after_stake, mark, outlook
from heartbreaker.rules.heel.table import Pair

Level = Literal["easy", "hard"]
Choice = TypeVar("Choice")

# Chances that differ only by rounding error count as equal.
_DIGITS = 9


@dataclass(frozen=True)
class Player:
    stake: Callable[[View], Pair]
    pick: Callable[[View], int]


def careless_stake(view: View) -> Pair:
    return _whim(view, plain.all_stakes(view.table.episode_number))


def greedy_pick(view: View) -> int:
    """The larger pile, unless that slip has hurt already."""
    piles = _piles(view)
    return _best(view, {slip: (slip not in view.known_weak, piles[slip]) for slip in piles})


def best_stake(view: View) -> Pair:
    """The division that leaves a hero who takes the larger pile the least chance."""
    first, second = view.table.episodes[-1].drawn
    now, drawn = outlook(view, "villain"), (mark(view, first), mark(view, second))
    # Once the game is decided every division is as good, and an even one gives least away.
    worth = {
        stake: (-round(after_stake(now, drawn, stake), _DIGITS), -max(stake))
        for stake in plain.all_stakes(now.episode)
    }
    return _best(view, worth)


def best_pick(view: View) -> int:
    """The slip that leaves the best chance of winning, and then the most tokens to expect."""
    now = outlook(view, "hero")
    worth = {
        slip: (
            round(after_pick(now, mark(view, slip), tokens), _DIGITS),
            float(tokens * (1 - view.chance_of_weakness(slip))),
        )
        for slip, tokens in _piles(view).items()
    }
    return _best(view, worth)


COMPUTER: dict[Level, Player] = {
    "easy": Player(careless_stake, greedy_pick),
    "hard": Player(best_stake, best_pick),
}


def _piles(view: View) -> dict[int, int]:
    episode = view.table.episodes[-1]
    assert episode.stake
    return {episode.drawn[side]: tokens for side, tokens in enumerate(episode.stake)}


def _best(view: View, worth: Mapping[Choice, tuple[float, float]]) -> Choice:
    most = max(worth.values())
    return _whim(view, [choice for choice in worth if worth[choice] == most])


def _whim(view: View, choices: Sequence[Choice]) -> Choice:
    """The view holds this seat's secret notes, so the other player cannot foresee the whim."""
    return choices[crc32(repr(view).encode()) % len(choices)]
