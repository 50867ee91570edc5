"""Sharing stones among scenes: gentle at first, the whole cap at the climax."""

from collections.abc import Sequence
from heapq import heapify, heappop, heappush

from heartbreaker.rules.prep.weaving import Thread, planned_by_gm


def apportion(stones: int, weights: Sequence[int], most: Sequence[int]) -> list[int]:
    """One each and then in proportion, none past its `most`. Ties go to the later."""
    if stones >= sum(most):
        return list(most)
    given = [0] * len(weights)
    waiting = [(0.0, -place) for place, room in enumerate(most) if room]
    heapify(waiting)
    for _ in range(stones):
        place = -heappop(waiting)[1]
        given[place] += 1
        if given[place] < most[place]:
            heappush(waiting, (given[place] / weights[place], -place))
    return given


def spread(stones: int, boxes: Sequence[int]) -> list[int]:
    """Stones for one character in one scene, shared among their encounters there."""
    return apportion(stones, boxes, [stones] * len(boxes))


def stake(
    woven: Sequence[Sequence[Thread]], character: int, *, stones: int, cap: int
) -> dict[int, int]:
    """Up to `stones` in all, by thread, for those of a character's that the GM has not budgeted."""
    cells = [[t for t in scene if t.character == character and t.stones is None] for scene in woven]
    tension = _tension(len(woven))
    most = [
        max(-(-cap * tense // tension[-1]) - planned_by_gm(scene, character), 0) if cell else 0
        for scene, cell, tense in zip(woven, cells, tension, strict=True)
    ]
    weights = [
        sum(t.boxes for t in cell) * tense for cell, tense in zip(cells, tension, strict=True)
    ]
    return {
        thread.id: share
        for cell, total in zip(cells, apportion(stones, weights, most), strict=True)
        for thread, share in zip(cell, spread(total, [t.boxes for t in cell]), strict=True)
    }


def _tension(scenes: int) -> range:
    """It doubles from the first scene to the last."""
    first = max(scenes - 1, 1)
    return range(first, first + scenes)
