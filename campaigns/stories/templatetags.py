from typing import Any

from django import template
from django.utils.safestring import SafeString, mark_safe

from campaigns.core import access
from campaigns.models.campaign import Membership
from campaigns.models.journal import Entry
from campaigns.stories.queries.appearances import appearances
from campaigns.stories.queries.pace import SceneLength, StoryLength
from campaigns.stories.queries.prose import prep_html
from campaigns.stories.queries.workbench import parts_in
from heartbreaker.rules.prep.pace import duration

register = template.Library()
register.filter(parts_in)
register.filter(duration)


@register.filter
def prep(text: str | None, viewer: Membership | None = None) -> SafeString:
    return mark_safe(prep_html(viewer, text or ""))


@register.filter
def length_of(length: StoryLength | str, scene: int) -> SceneLength | None:
    """The table is given no length, and a played scene has none."""
    scenes = length.scenes if isinstance(length, StoryLength) else []
    return next((each for each in scenes if each.scene == scene), None)


@register.inclusion_tag("stories/parts/appearances.html")
def appearances_of(viewer: Membership, entry: int) -> dict[str, Any]:
    return {"appearances": appearances(viewer, access.get(viewer, Entry, entry))}
