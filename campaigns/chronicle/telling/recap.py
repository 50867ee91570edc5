"""Previously: as much of an evening as fits, chosen by weight and told in order."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum

from campaigns.chronicle.telling.facts import Clash, Effect, carried
from campaigns.chronicle.telling.voice import Voice, plain
from heartbreaker.rules.conflict import Result


class Weight(IntEnum):
    OUTCOME = 1
    WRITTEN = 2
    CLUE = 3
    BETRAYAL = 4
    WOUND = 5
    DEATH = 6
    STORY = 7
    OPEN = 8


@dataclass(frozen=True)
class Point:
    weight: Weight
    text: str


def length(text: str) -> int:
    return len(text.split())


def clipped(text: str, most: int) -> str:
    """As many whole sentences as fit in so many words, or else the start of the first."""
    if length(text) <= most:
        return text
    start = " ".join(text.split()[:most])
    ends = [found.end() for found in re.finditer(r"[.!?][”’\"]?(?= |$)", start)]
    return start[: ends[-1]] if ends else f"{start.rstrip(',;:')}…"


def chosen(points: Sequence[Point], most: int) -> list[Point]:
    """The latest of each weight is taken before the second of any that can wait."""
    later = [
        sum(other.weight is p.weight for other in points[n + 1 :]) for n, p in enumerate(points)
    ]

    def claim(n: int) -> tuple[bool, int, int]:
        weight = points[n].weight
        return weight >= Weight.BETRAYAL or not later[n], weight, n

    kept = []
    for n in sorted(range(len(points)), key=claim, reverse=True):
        if length(points[n].text) <= most:
            most -= length(points[n].text)
            kept.append(n)
    return [points[n] for n in sorted(kept)]


def turns(voice: Voice, clash: Clash) -> Iterator[Point]:
    """What a table remembers of one conflict, but for who was hurt."""
    for each in clash.efforts:
        if traitors := each.meddlers(Effect.BETRAYED):
            told = voice.say(
                "recap.betrayed", traitor=voice.names(*traitors), who=voice.names(each.who)
            )
            yield Point(Weight.BETRAYAL, plain(told))
        if each.result is Result.DIED:
            told = voice.say("recap.died", who=each.who.name, foe=clash.foe)
            yield Point(Weight.DEATH, plain(told))


def outcome(voice: Voice, clash: Clash) -> str:
    if not clash.settled or not (clash.title or clash.foe):
        return ""
    key = "recap.won" if carried(each.result for each in clash.efforts) else "recap.lost"
    return plain(voice.say(key, foe=clash.foe, place="" if clash.foe else clash.title))


def wounds(voice: Voice, clashes: Sequence[Clash]) -> Iterator[Point]:
    """Each character is named once, for the worst that they came through."""
    efforts = [each for clash in clashes for each in clash.efforts]
    fallen = {each.who for each in efforts if each.result in (Result.DIED, Result.AT_DEATHS_DOOR)}
    living = [each for each in efforts if each.who not in fallen]
    if spared := dict.fromkeys(each.who for each in living if each.result is Result.SPARED):
        yield Point(Weight.DEATH, plain(voice.say("recap.spared", names=voice.names(*spared))))
    if hurt := dict.fromkeys(e.who for e in living if e.life_lost and e.who not in spared):
        yield Point(Weight.WOUND, plain(voice.say("recap.hurt", names=voice.names(*hurt))))
