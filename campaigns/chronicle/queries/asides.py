"""The small print at a chapter's end: arrivals, purchases and corrections, folded up."""

import re
from collections import defaultdict
from collections.abc import Iterator

from campaigns.chronicle.queries.lines import tale_of
from campaigns.chronicle.queries.passages import fact
from campaigns.chronicle.telling.facts import Person
from campaigns.chronicle.telling.voice import Span, Voice, Words, plain, traits
from campaigns.models.event import Event

FOLDED = {
    "character.created": "aside.created",
    "story.joined": "aside.joined",
    "story.sat_out": "aside.sat_out",
    "story.returned": "aside.returned",
}
PURCHASE = "reward.spent"
ASIDES = (
    *FOLDED,
    PURCHASE,
    "character.corrected",
    "character.remembered",
    "character.unretired",
    "rewards.paid",
    "rewards.held",
)
# Release 1.0.0 kept what was bought only in its sentence.
_BOUGHT = re.compile(
    r" spent a Reward on (?:the new trait|a box of|the new item|\d+ boxes for) (.+?)\."
    r"(?: \(.+ acted for them\.\))?$"
)


def asides(voice: Voice, lines: list[tuple[Event, list[Person]]]) -> Iterator[Words]:
    folded: dict[str, list[Person]] = defaultdict(list)
    bought: dict[Person, list[str]] = defaultdict(list)
    rest = []
    for event, people in lines:
        if people and event.kind in FOLDED:
            folded[FOLDED[event.kind]] += people
        elif people and event.kind == PURCHASE and (thing := _thing(voice, event)):
            bought[people[0]].append(thing)
        else:
            rest.append((Span(tale_of(event)),))
    for key, people in folded.items():
        yield voice.say(key, names=voice.names(*dict.fromkeys(people)))
    for buyer, things in bought.items():
        yield voice.say("aside.bought", who=voice.names(buyer), things=traits(things))
    yield from rest


def _thing(voice: Voice, event: Event) -> str:
    if fact(event, "kind", "") == "heal":
        return plain(voice.say("healing"))
    found = _BOUGHT.search(event.text)
    return fact(event, "name", "") or (found[1] if found else "")
