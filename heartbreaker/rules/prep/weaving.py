"""Sharing encounters among scenes: everyone throughout, small things first and Life last."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from random import Random

from heartbreaker.rules.prep.prompts import Subject
from heartbreaker.rules.sheet import Category


@dataclass(frozen=True)
class Thread:
    """An encounter that no scene holds yet. `stones` are those the GM has already planned."""

    id: int
    character: int
    subject: Subject
    boxes: int
    stones: int | None = None
    written: bool = False

    @property
    def mortal(self) -> bool:
        return self.subject.category is Category.LIFE


def weave(
    threads: Sequence[Thread], scenes: int, caps: Mapping[int, int], chance: Random
) -> list[list[Thread]]:
    """None of the scenes is empty, given at least as many threads."""
    ordered = _interleaved(threads, chance)
    sizes = _sizes(len(ordered), scenes, mortal=sum(thread.mortal for thread in threads))
    woven = [ordered[start:end] for start, end in pairwise([0, *accumulate(sizes)])]
    for thread in ordered:
        if thread.stones:
            _keep_within_cap(thread, woven, caps[thread.character])
    return woven


def spotlights(woven: Sequence[Sequence[Thread]]) -> list[Thread]:
    """Each scene's leading encounter: the biggest, of whoever has led least."""
    led: Counter[int] = Counter()
    leads = []
    for scene in woven:
        leads.append(min(scene, key=lambda thread: (led[thread.character], -thread.boxes)))
        led[leads[-1].character] += 1
    return leads


def planned_by_gm(scene: Sequence[Thread], character: int) -> int:
    return sum(thread.stones or 0 for thread in scene if thread.character == character)


def _interleaved(threads: Sequence[Thread], chance: Random) -> list[Thread]:
    """Each character's threads, smallest first, spaced evenly along the story."""
    by_character = defaultdict(list)
    for thread in sorted(chance.sample(threads, len(threads)), key=lambda t: (t.mortal, t.boxes)):
        by_character[thread.character].append(thread)
    along = {
        thread: (turn + 0.5) / len(own)
        for own in by_character.values()
        for turn, thread in enumerate(own)
    }
    return sorted(along, key=lambda thread: (thread.mortal, along[thread]))


def _sizes(threads: int, scenes: int, *, mortal: int) -> list[int]:
    """As even as may be, with room in the last for every Life."""
    even = [(threads + scene) // scenes for scene in range(scenes)]
    if even[-1] < mortal and threads - mortal >= scenes - 1:
        return [*_sizes(threads - mortal, scenes - 1, mortal=0), mortal]
    return even


def _keep_within_cap(thread: Thread, woven: list[list[Thread]], cap: int) -> None:
    """The GM's own stones are not ours to change, but two that pass the cap can be parted."""
    home = next(scene for scene in woven if thread in scene)
    planned = planned_by_gm(home, thread.character)
    if planned > cap and planned != thread.stones:
        home.remove(thread)
        min(woven, key=lambda scene: planned_by_gm(scene, thread.character)).append(thread)
