"""How long what is left of a story will take, at this group's own pace."""

from dataclasses import dataclass

from django.db.models import Count

from campaigns.core.access import require_gm
from campaigns.models.campaign import Membership
from campaigns.models.session import Game, Session
from campaigns.stories.queries.scenes import RunningOrder
from heartbreaker.rules.prep.pace import Evening, Pace, evenings_of, pace_of

EVENINGS_RECALLED = 10


@dataclass(frozen=True)
class SceneLength:
    """`evening` counts from 1."""

    scene: int
    minutes: int
    evening: int


@dataclass(frozen=True)
class StoryLength:
    """Of the scenes still to play. The `pace` is assumed while it has no past `evenings`."""

    minutes: int
    evenings: int
    pace: Pace
    scenes: list[SceneLength]


def story_length(viewer: Membership, order: RunningOrder) -> StoryLength:
    require_gm(viewer, "see how long a story will take")
    pace, left = _pace(viewer), [scene for scene in order.scenes if not scene.played]
    minutes = [
        pace.minutes(len({e.character for e in s.encounters if e.owed} | {*order.allotted[s.id]}))
        for s in left
    ]
    evenings = evenings_of(minutes, pace.evening)
    scenes = list(map(SceneLength, (scene.id for scene in left), minutes, evenings))
    return StoryLength(sum(minutes), max(evenings, default=0), pace, scenes)


def _pace(viewer: Membership) -> Pace:
    sessions = Session.objects.filter(campaign=viewer.campaign_id, game=Game.HEARTBREAKER)
    counted = sessions.exclude(ended_at=None).annotate(
        fought=Count("conflicts", distinct=True), faced=Count("conflicts__contests")
    )
    rows = counted.order_by("-pk").values_list("opened_at", "ended_at", "fought", "faced")
    return pace_of(
        [
            Evening((ended - opened).total_seconds() / 60, conflicts, contests)
            for opened, ended, conflicts, contests in rows[:EVENINGS_RECALLED]
            if ended
        ]
    )
