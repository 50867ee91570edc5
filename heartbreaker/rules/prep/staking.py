"""Sharing out stones in proportion."""

from collections.abc import Mapping
from heapq import heapify, heappop, heappush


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
