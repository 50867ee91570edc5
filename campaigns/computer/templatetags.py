from typing import Any

from django import template

from campaigns.computer import queries
from campaigns.core import access
from campaigns.models.campaign import Membership
from campaigns.models.story import Story

register = template.Library()


@register.inclusion_tag("computer/interval.html")
def computer_interval(viewer: Membership, story: int | None = None) -> dict[str, Any]:
    """Between the scenes of that story, or else after the computer's last."""
    row = access.get(viewer, Story, story) if story else queries.latest_story(viewer)
    return {"now": row and queries.interval(viewer, row), "viewer": viewer}
