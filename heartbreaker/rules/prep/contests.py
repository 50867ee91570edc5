"""Sharing encounters and stones among scenes. A contest is one character's part in one scene."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from random import Random

from heartbreaker.rules.prep.danger import FEWEST_STONES
from heartbreaker.rules.prep.staking import spread
from heartbreaker.rules.prep.weaving import Thread

GOOD_CONTEST = 3
MOST_IN_A_CONTEST = 4
SMALL_PARTY = 3

Contest = list[Thread]


def by_character(threads: Sequence[Thread]) -> dict[int, list[Thread]]:
    own = defaultdict(list)
    for thread in threads:
        own[thread.character].append(thread)
    return dict(own)


def fewest_contests(own: Sequence[Thread], stones: int, cap: int) -> int:
    """To stay within the cap, to crowd none, and to part the stones that the GM planned."""
    needed = (
        -(-(stones + _fixed(own)) // cap),
        1 + -(-(len(own) - 1) // MOST_IN_A_CONTEST),
        1 + sum(bool(thread.stones) for thread in own),
    )
    return min(max(needed), len(own))


def contests_for(own: Sequence[Thread], stones: int, cap: int) -> int:
    """As many as can be hard: the last at the cap, and three stones or more in the others."""
    hard = 1 + (stones + _fixed(own) - cap) // GOOD_CONTEST
    return max(min(hard, len(own)), fewest_contests(own, stones, cap))


def arrange(
    threads: Sequence[Thread],
    scenes: int,
    budgets: Mapping[int, int],
    caps: Mapping[int, int],
    *,
    lead: int | None,
    saved: Collection[int],
    sorts: Mapping[int, str],
    chance: Random,
) -> tuple[list[list[Thread]], dict[int, int]]:
    """The threads of each scene, and the stones by thread. No scene is empty.

    The `lead` is in the first scene. Every Life is in the last, with the `saved` threads.
    Threads that `sorts` says are alike are kept apart where they can be.
    """
    cast = by_character(chance.sample(threads, len(threads)))
    counts = _counts(cast, scenes, budgets, caps)
    woven: list[list[Thread]] = [[] for _ in range(scenes)]
    stones: dict[int, int] = {}
    for key, seats in _seats(counts, scenes, lead, chance).items():
        contests = _share_out(cast[key], [woven[at] for at in seats], saved, sorts, len(cast))
        stones |= _stake(contests, budgets[key], caps[key])
        for at, contest in zip(seats, contests, strict=True):
            woven[at] += contest
    return woven, stones


def _counts(
    cast: dict[int, list[Thread]], scenes: int, budgets: Mapping[int, int], caps: Mapping[int, int]
) -> dict[int, int]:
    """More than `contests_for` only where a scene would be empty."""
    counts = {k: min(contests_for(own, budgets[k], caps[k]), scenes) for k, own in cast.items()}
    while sum(counts.values()) - len(counts) < scenes - 1:
        if not (able := [key for key in counts if counts[key] < min(len(cast[key]), scenes)]):
            break
        counts[max(able, key=lambda key: budgets[key] / (counts[key] + 1))] += 1
    return counts


def _seats(
    counts: dict[int, int], scenes: int, lead: int | None, chance: Random
) -> dict[int, list[int]]:
    """The scenes of each character: the last, and others spaced along the story."""
    last, spare = scenes - 1, sum(counts.values()) - (scenes - 1)
    seated: list[set[int]] = [set() for _ in range(scenes)]
    for key in sorted(counts, key=lambda key: (key == lead and counts[key] == 1, -counts[key])):
        opens_alone = key == lead and counts[key] == 1 and last and seated[last]
        if len(seated[last]) < spare and not opens_alone:
            seated[last].add(key)
        early = counts[key] - (key in seated[last])
        for band in range(early):
            near = range(band * last // early, (band + 1) * last // early)
            shuffled = [0] if key == lead and not band else chance.sample(near, len(near))
            seated[min(shuffled, key=lambda at: len(seated[at]))].add(key)
    _even_out(seated[:last], lead)
    return {key: [at for at in range(scenes) if key in seated[at]] for key in counts}


def _even_out(seated: list[set[int]], lead: int | None) -> None:
    while moves := [
        (abs(source - target), source, target, key)
        for source, crowd in enumerate(seated)
        for target, few in enumerate(seated)
        if len(crowd) > len(few) + 1
        for key in crowd - few
        if source or key != lead
    ]:
        _, source, target, key = min(moves)
        seated[source].remove(key)
        seated[target].add(key)


def _share_out(
    own: list[Thread],
    scenes: list[list[Thread]],
    saved: Collection[int],
    sorts: Mapping[int, str],
    party: int,
) -> list[Contest]:
    """The last contest is kept short, and the others are about equal."""
    own = sorted(own, key=lambda t: (t.mortal, t.id in saved, t.boxes))
    contests: list[Contest] = [[] for _ in scenes[1:]] + [[own.pop()]]
    spare = len(own) >= len(contests) and not own[-1].stones
    if spare and (own[-1].id in saved or party <= SMALL_PARTY):
        contests[-1].insert(0, own.pop())
    held = [Counter(sorts[thread.id] for thread in scene) for scene in scenes]
    for thread in sorted(own, key=lambda t: -(t.stones or 0)):
        sort, heavy = sorts[thread.id], bool(thread.stones)
        at = min(
            range(len(contests) if heavy else max(len(contests) - 1, 1)),
            key=lambda at: (
                heavy * _fixed(contests[at]),
                bool(contests[at]),
                len(contests[at]) + 2 * held[at][sort],
                len(scenes[at]),
            ),
        )
        contests[at].append(thread)
        held[at][sort] += 1
    return contests


def _stake(contests: list[Contest], stones: int, cap: int) -> dict[int, int]:
    """Two in each, then three, then the cap in the last, and the rest from the end backwards."""
    free = [{t.id: t.boxes for t in contest if t.stones is None} for contest in contests]
    totals = [_fixed(contest) for contest in contests]
    latest_first = [at for at in reversed(range(len(contests))) if free[at]]
    levels = [(level, at) for level in range(FEWEST_STONES, cap + 1) for at in latest_first]
    levels.sort(key=lambda step: (step[0] > GOOD_CONTEST) * (1 + (step[1] != len(contests) - 1)))
    for level, at in levels:
        if 0 < (more := level - totals[at]) <= stones:
            totals[at], stones = level, stones - more
    staked: dict[int, int] = {}
    for at in latest_first:
        staked |= spread(totals[at] - _fixed(contests[at]), free[at])
    return staked


def _fixed(threads: Sequence[Thread]) -> int:
    """The stones that the GM planned, which are not ours to change."""
    return sum(thread.stones or 0 for thread in threads)
