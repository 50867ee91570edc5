"""The choices open to a player who ignores their notes. Among several, chance decides."""

from heartbreaker.rules.heel.table import Pair


def all_stakes(tokens: int) -> list[Pair]:
    return [(first, tokens - first) for first in range(tokens + 1)]


def even_stakes(tokens: int) -> list[Pair]:
    """The plain villain splits as evenly as possible."""
    return [(first, second) for first, second in all_stakes(tokens) if abs(first - second) <= 1]


def larger_piles(stake: Pair) -> list[int]:
    """The plain hero takes the larger pile: 0 is the first slip drawn, and 1 the second."""
    return [side for side, tokens in enumerate(stake) if tokens == max(stake)]
