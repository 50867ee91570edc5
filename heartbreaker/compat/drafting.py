"""The draft of 1.0.0, which dealt a frame and a prompt from separate decks and had no plot."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from random import Random

from heartbreaker.rules.prep.decks import Dealer
from heartbreaker.rules.prep.drafting import LONGEST_SUGGESTION, Beat, Idea, Role, idea
from heartbreaker.rules.prep.prompts import Backdrop, Prompt
from heartbreaker.rules.prep.staking import apportion, spread
from heartbreaker.rules.prep.weaving import Thread

THREADS_PER_SCENE = 5


@dataclass(frozen=True)
class Part:
    """An encounter in its scene. What the GM had written or budgeted is None."""

    thread: Thread
    stones: int | None
    idea: Idea | None


@dataclass(frozen=True)
class Proposal:
    """The first of its `parts` has the spotlight."""

    beat: Beat
    frame: Idea
    parts: tuple[Part, ...]


def suggested_scenes(threads: int, roles: Sequence[Role]) -> int:
    """Enough that the caps let every stone be spent and no scene is crowded, within reason."""
    needed = [-(-role.stones // role.cap) for role in roles]
    return min(max([-(-threads // THREADS_PER_SCENE), *needed]), threads, LONGEST_SUGGESTION)


def draft(
    threads: Sequence[Thread],
    shape: Sequence[Beat],
    roles: Mapping[int, Role],
    *,
    pool: int,
    backdrop: Backdrop,
    dealer: Dealer,
    chance: Random,
) -> list[Proposal]:
    """A scene for each beat, within `pool` and every cap. The stones never fall off."""
    woven = weave(threads, len(shape), {key: role.cap for key, role in roles.items()}, chance)
    stones = _stones(woven, roles, pool)
    woven.sort(key=lambda scene: sum(stones.get(t.id, t.stones or 0) for t in scene))
    return [
        _proposal(beat, scene, lead, stones, backdrop, dealer)
        for beat, scene, lead in zip(shape, woven, spotlights(woven), strict=True)
    ]


def _stones(woven: list[list[Thread]], roles: Mapping[int, Role], pool: int) -> dict[int, int]:
    """Each faces what they contributed: a whole pool turned on one nearly always kills."""
    wanted = {key: max(role.stones, 0) for key, role in roles.items()}
    stones: dict[int, int] = {}
    for key, share in apportion(pool, wanted, wanted).items():
        stones |= stake(woven, key, stones=share, cap=roles[key].cap)
    return stones


def _proposal(
    beat: Beat,
    scene: list[Thread],
    lead: Thread,
    stones: dict[int, int],
    backdrop: Backdrop,
    dealer: Dealer,
) -> Proposal:
    frame = dealer.deal(beat)
    unquoted, parts = _after(frame, backdrop), []
    for thread in sorted(scene, key=lambda each: each is not lead):
        subject, found = thread.subject, None
        if not thread.written:
            prompt = dealer.deal(subject.category, subject.slant)
            found, unquoted = idea(prompt, subject.blanks, unquoted), _after(prompt, unquoted)
        parts.append(Part(thread, stones.get(thread.id), found))
    return Proposal(beat, idea(frame, lead.subject.blanks, backdrop), tuple(parts))


def _after(prompt: Prompt, backdrop: Backdrop) -> Backdrop:
    """A scene quotes the setting and the premise once each: more would be a chant."""
    return Backdrop(
        "" if "{setting}" in prompt.text else backdrop.setting,
        "" if "{premise}" in prompt.text else backdrop.premise,
    )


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
