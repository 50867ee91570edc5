"""A whole running order, proposed from the encounters that the GM has not placed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from random import Random

from heartbreaker.rules.prep.decks import Dealer
from heartbreaker.rules.prep.prompts import Backdrop, Prompt, word
from heartbreaker.rules.prep.staking import apportion, stake
from heartbreaker.rules.prep.weaving import Thread, spotlights, weave

THREADS_PER_SCENE = 5
LONGEST_SUGGESTION = 12


class Beat(StrEnum):
    OPENING = "opening"
    RISING = "rising"
    TURN = "turn"
    CLIMAX = "climax"


@dataclass(frozen=True)
class Role:
    """`stones` is what the character contributed, less what is already planned or spent on them."""

    cap: int
    stones: int


@dataclass(frozen=True)
class Idea:
    key: str
    title: str
    text: str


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


def beats(scenes: int) -> list[Beat]:
    """The shape of a story: from four scenes on, a turn comes two thirds of the way through."""
    shape = [Beat.OPENING, *[Beat.RISING] * (scenes - 1)]
    if scenes >= len(Beat):
        shape[scenes * 2 // 3] = Beat.TURN
    return [*shape[:-1], Beat.CLIMAX]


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


def idea(prompt: Prompt, blanks: dict[str, str], backdrop: Backdrop) -> Idea:
    return Idea(prompt.key, prompt.title, word(prompt.text, blanks, backdrop))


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
