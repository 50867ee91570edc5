"""Sharing stones among scenes: gentle at first, the whole cap at the climax."""

from collections.abc import Mapping, Sequence
from heapq import heapify, heappop, heappush

from heartbreaker.rules.prep.weaving import Thread, planned_by_gm


def apportion(stones: int, weights: Mapping[int, int], most: Mapping[int, int]) -> dict[int, int]:
    """One each and then in proportion, none past its `most`. Ties go to the higher key."""
    if stones >= sum(most.values()):
        return dict(most)
    given = dict.fromkeys(most, 0)
    waiting = [(0.0, -key) for key, room in most.items() if room]
    heapify(waiting)
    for _ in range(stones):
        key = -heappop(waiting)[1]
        given[key] += 1
        if given[key] < most[key]:
            heappush(waiting, (given[key] / weights[key], -key))
    return given


def spread(stones: int, boxes: Mapping[int, int]) -> dict[int, int]:
    """Stones for one character in one scene, shared among their encounters there."""
    return apportion(stones, boxes, dict.fromkeys(boxes, stones))


def stake(
    woven: Sequence[Sequence[Thread]], character: int, *, stones: int, cap: int
) -> dict[int, int]:
    """Up to `stones` in all, by thread, for those of a character's that the GM has not budgeted."""
    tension = _tension(len(woven))
    boxes, weights, most = {}, {}, {}
    for at, scene in enumerate(woven):
        if own := {t.id: t.boxes for t in scene if t.character == character and t.stones is None}:
            ceiling = -(-cap * tension[at] // tension[-1])
            boxes[at], weights[at] = own, sum(own.values()) * tension[at]
            most[at] = max(ceiling - planned_by_gm(scene, character), 0)
    staked: dict[int, int] = {}
    for at, share in apportion(stones, weights, most).items():
        staked |= spread(share, boxes[at])
    return staked


def _tension(scenes: int) -> range:
    """It doubles from the first scene to the last."""
    first = max(scenes - 1, 1)
    return range(first, first + scenes)
