from typing import Any

from django import template

from campaigns.handouts.queries import on_show
from campaigns.models.campaign import Membership

register = template.Library()


@register.inclusion_tag("handouts/on_show.html")
def handout(viewer: Membership, tv: bool = False) -> dict[str, Any]:
    """A chip that opens what is on show. On the TV it is always open."""
    return {"handout": on_show(viewer), "viewer": viewer, "tv": tv}
