"""Everything that a stretch of the chronicle is told from, read in a fixed number of queries."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import Max, Q

from campaigns.chronicle.queries.cards import ENDINGS, StoryCard, cards
from campaigns.chronicle.queries.clashes import Fought, everyone, fought, person
from campaigns.chronicle.queries.passages import fact
from campaigns.chronicle.telling.facts import Person
from campaigns.feed.queries.messages import fiction
from campaigns.models.campaign import Membership
from campaigns.models.chronicle import Recollection
from campaigns.models.event import Event, Involvement
from campaigns.models.message import Message
from campaigns.models.story import Scene
from characters.models import Character, Trait

OPENED, REVEALED = "conflict.opened", "scene.revealed"
VERDICTS = ("conflict.resolved", "conflict.voided")
WITHIN_A_CONFLICT = Q(conflict__isnull=False) & Q(
    kind__in=("conflict.drew", "conflict.cast", *VERDICTS, "character.died", "character.spared")
)
"""Lines that are told with their conflict, where it opens."""


@dataclass(frozen=True)
class Material:
    """`about` and `messages` are by `seq`. `closed_at` is that of a conflict's last verdict."""

    cast: dict[int, Character]
    about: dict[int, list[Person]]
    conflicts: dict[int, Fought]
    closed_at: dict[int, int]
    narrations: dict[int, list[Recollection]]
    scenes: dict[int, Scene]
    messages: dict[int, Message]
    traits: dict[int, Trait]
    cards: dict[int, StoryCard]


def material_for(viewer: Membership, events: list[Event]) -> Material:
    cast = everyone(viewer)
    opened = [e.conflict_id for e in events if e.kind == OPENED and e.conflict_id]
    endings = [event for event in events if event.kind in ENDINGS]
    conflicts = fought(viewer, Q(pk__in=opened) | Q(story__in=[e.story_id for e in endings]), cast)
    verdicts = Event.objects.filter(conflict__in=opened, kind__in=VERDICTS, undone=False)
    narrations = defaultdict(list)
    for row in viewer.campaign.recollections.filter(conflict__in=opened).select_related("author"):
        narrations[row.conflict_id or 0].append(row)
    scenes = Scene.objects.filter(story__campaign=viewer.campaign_id, revealed=True)
    traits = Trait.objects.filter(character__in=cast, pk__in=_named(events, "trait"))
    said = [event.seq for event in events if event.kind.startswith("message.")]
    return Material(
        cast,
        _about(events, cast),
        conflicts,
        dict(verdicts.values_list("conflict").annotate(last=Max("seq"))),
        narrations,
        {row.pk: row for row in scenes.filter(pk__in=_named(events, "scene"))},
        {row.seq: row for row in fiction(viewer).filter(seq__in=said)},
        traits.in_bulk(),
        cards(endings, conflicts.values(), cast),
    )


def _named(events: list[Event], key: str) -> set[int]:
    return {pk for event in events if 0 < (pk := fact(event, key, 0)) < 2**63}


def _about(events: list[Event], cast: dict[int, Character]) -> dict[int, list[Person]]:
    rows = Involvement.objects.filter(event__in=[e.pk for e in events if e.kind != OPENED])
    about = defaultdict(list)
    for seq, character in rows.order_by("character").values_list("seq", "character"):
        about[seq].append(person(cast[character]))
    return about
