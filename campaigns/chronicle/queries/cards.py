"""The card that closes a story: who took part, against whom, and what it cost."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from django.db.models import Q

from campaigns.chronicle.queries.clashes import Fought, everyone, fought
from campaigns.chronicle.queries.passages import fact
from campaigns.chronicle.telling.facts import Close
from campaigns.chronicle.telling.stories import closest_call
from campaigns.chronicle.telling.voice import Names, Voice, plain
from campaigns.core.queries.events import events
from campaigns.models.campaign import Membership
from campaigns.models.event import Event
from campaigns.models.plot import Plot
from campaigns.models.story import Participant
from characters.models import Character
from heartbreaker.rules.conflict import Result

ENDINGS = ("story.ended", "story.abandoned")
FATES = (Plot.Fate.DEFEATED, Plot.Fate.ESCAPED)


@dataclass(frozen=True)
class CardMember:
    """`held` are Rewards that wait on death's door."""

    character: int
    name: str
    life_lost: int
    died: bool
    rewards: int
    held: int


@dataclass(frozen=True)
class StoryCard:
    """`villain` is named once the GM has told their `fate`: `defeated` or `escaped`."""

    story: int
    title: str
    cast: list[CardMember]
    foes: list[str]
    villain: str
    fate: str
    closest_call: str

    @property
    def paid(self) -> list[CardMember]:
        return [member for member in self.cast if member.rewards or member.held]


def close_of(ending: Event, conflicts: Iterable[Fought]) -> Close:
    own = [each.clash for each in conflicts if each.row.story_id == ending.story_id]
    last = next((clash for clash in reversed(own) if clash.settled), None)
    fate = fact(ending, "fate", "")
    villain = fact(ending, "villain", "") if fate in FATES else ""
    return Close(ending.kind == "story.abandoned", villain, fate if villain else "", last)


def card_of(viewer: Membership, story: int) -> StoryCard | None:
    """None until it has been played to a finish."""
    played = events(viewer).filter(story=story, story__started_at__isnull=False, undone=False)
    if not (ending := played.filter(kind__in=ENDINGS).last()):
        return None
    cast = everyone(viewer)
    return cards([ending], fought(viewer, Q(story=story), cast).values(), cast).get(story)


def cards(
    endings: list[Event], conflicts: Collection[Fought], cast: dict[int, Character]
) -> dict[int, StoryCard]:
    stories = {ending.story_id for ending in endings}
    parts = list(
        Participant.objects.filter(story__in=stories).select_related("story").defer("sheet")
    )
    voice = Voice(0, Names((row.name for row in cast.values()), introduced=True))
    made = {}
    for ending in endings:
        if own := [part for part in parts if part.story_id == ending.story_id]:
            story = own[0].story
            played = [each for each in conflicts if each.row.story_id == story.pk]
            close, clashes = close_of(ending, played), [each.clash for each in played]
            foes = {clash.foe.casefold(): clash.foe for clash in clashes if clash.foe}
            foes.pop(close.villain.casefold(), None)
            members = [_member(part, cast[part.character_id], played) for part in own]
            call = plain(closest_call(voice, clashes))
            made[story.pk] = StoryCard(
                story.pk, story.title, members, [*foes.values()], close.villain, close.fate, call
            )
    return made


def _member(part: Participant, who: Character, played: list[Fought]) -> CardMember:
    own = [e for each in played for e in each.clash.efforts if e.who.id == who.pk]
    died = any(effort.result is Result.DIED for effort in own)
    return CardMember(who.pk, who.name, sum(e.life_lost for e in own), died, part.award, part.held)
