"""A character's history: what a table would remember of them, story by story."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import Q

from campaigns.chronicle.queries.asides import PURCHASE, asides
from campaigns.chronicle.queries.lines import INTERLUDE
from campaigns.chronicle.queries.material import OPENED, Material, material_for
from campaigns.chronicle.queries.moments import moment
from campaigns.chronicle.queries.outline import outline_of
from campaigns.chronicle.queries.passages import fact
from campaigns.chronicle.telling.conflicts import turning_point
from campaigns.chronicle.telling.voice import Names, Voice, Words, run_on
from campaigns.core.queries.events import events_about
from campaigns.models.campaign import Membership
from campaigns.models.event import Audience, Event
from campaigns.models.story import Story
from characters.models import Character
from heartbreaker.rules.conflict import Result
from heartbreaker.rules.ratings import Token

LINES = 120
ICONS = {
    "story.ended": "crown",
    "story.abandoned": "close",
    "nature.tested": "mask",
    "character.retired": "leave",
    "character.story_ended": "crown",
    INTERLUDE: "bolt",
}
WANTED = (
    Q(kind__in=[*ICONS, "story.started", "story.joined", OPENED, PURCHASE])
    | Q(kind="conflict.cast", data__token=Token.BLACK.value)
    | Q(kind="character.died", conflict=None)
)


@dataclass(frozen=True)
class Turn:
    """`place` is the title of its conflict."""

    icon: str
    words: Words
    place: str = ""


@dataclass(frozen=True)
class History:
    """The latest story comes first. `older` is the `before` of the next page."""

    stories: list[tuple[Story | None, list[Turn]]]
    older: int | None


def turning_points(viewer: Membership, character: Character, before: int | None = None) -> History:
    lines = events_about(viewer, character, before).filter(WANTED, undone=False)
    found = list(lines.filter(audience=Audience.TABLE).select_related("conflict")[: LINES + 1])
    events, outline = found[:LINES][::-1], outline_of(viewer)
    known = material_for(viewer, events)
    voice = Voice(0, Names((row.name for row in known.cast.values()), introduced=True))
    by_story: dict[Story | None, list[Event]] = defaultdict(list)
    for event in events:
        by_story[outline.story_at(event.seq, event.story_id)].append(event)
    told = [(story, list(_turns(own, character, voice, known))) for story, own in by_story.items()]
    return History(told[::-1], events[0].seq if found[LINES:] else None)


def _turns(events: list[Event], who: Character, voice: Voice, known: Material) -> Iterator[Turn]:
    for event in events:
        place = event.conflict.title if event.conflict else ""
        if event.kind == OPENED:
            yield from _in_conflict(event, who, voice, known)
        elif event.kind == "conflict.cast":
            yield from (Turn("warning", words, place) for words in _betrayal(event, voice, known))
        elif event.kind in ICONS or event.kind == "character.died":
            icon = ICONS.get(event.kind, "skull")
            yield from (Turn(icon, each.words) for each in moment(event, voice, known))
    if bought := [(event, known.about[event.seq]) for event in events if event.kind == PURCHASE]:
        yield Turn("reward", run_on(asides(voice, bought)))


def _in_conflict(event: Event, who: Character, voice: Voice, known: Material) -> Iterator[Turn]:
    if not (found := known.conflicts.get(event.conflict_id or 0)):
        return
    for effort in (clash := found.clash).efforts:
        if effort.who.id == who.pk and (words := turning_point(voice, clash, effort)):
            icon = "skull" if effort.result is Result.DIED else "life" if effort.lost else "swords"
            yield Turn(icon, words, clash.title)


def _betrayal(event: Event, voice: Voice, known: Material) -> Iterator[Words]:
    people, caster = known.about[event.seq], fact(event, "character", 0)
    traitors, victims = ([p for p in people if (p.id == caster) is cast] for cast in (True, False))
    if traitors and victims:
        yield voice.say("recap.betrayed", traitor=voice.names(*traitors), who=voice.names(*victims))
