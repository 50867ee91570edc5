"""Where a journal entry has appeared: in plots, for the GM, and in scenes that mention it."""

from dataclasses import dataclass
from functools import reduce
from operator import or_

from django.db.models import Q

from campaigns.models.campaign import Membership
from campaigns.models.journal import Entry
from campaigns.models.plot import Plot
from campaigns.models.story import Scene, Story
from campaigns.stories.queries.plots import spellings
from heartbreaker.text.mentions import Names


@dataclass(frozen=True)
class Appearance:
    """`part` is `villain` or `place` for a plot, and empty for a `scene`."""

    story: int
    story_title: str
    part: str = ""
    fate: str = ""
    scene: int | None = None
    scene_title: str = ""


def appearances(viewer: Membership, entry: Entry) -> list[Appearance]:
    stories = Story.objects.filter(campaign=viewer.campaign_id)
    found = []
    for part in ("villain", "place"):
        named = Q(**{f"{part}_entry": entry}) | Q(**{f"{part}__in": spellings(entry.name)})
        found += [
            Appearance(plot.story_id, plot.story.title, part, plot.fate * (part == "villain"))
            for plot in Plot.objects.filter(named, story__in=stories).select_related("story")
            if plot.visible_to(viewer) and not plot.story.is_sealed
        ]
    fields = ("notes", "stakes", *(Scene.SECRET if viewer.is_gm else ()))
    mentioning = reduce(or_, (Q(**{f"{name}__contains": "@"}) for name in fields))
    names = Names({entry.name: entry})
    found += [
        Appearance(scene.story_id, scene.story.title, scene=scene.pk, scene_title=scene.title)
        for scene in Scene.objects.filter(mentioning, story__in=stories).select_related("story")
        if scene.visible_to(viewer)
        and any(any(names.find(getattr(scene, name))) for name in fields)
    ]
    return sorted(found, key=lambda each: each.story)
