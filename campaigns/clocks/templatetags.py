from functools import cache
from math import cos, sin, tau
from typing import Any

from django import template
from django.utils.safestring import SafeString, mark_safe

from campaigns.clocks import queries
from campaigns.models.campaign import Membership

register = template.Library()


@register.inclusion_tag("clocks/row.html")
def clocks(viewer: Membership, tv: bool = False) -> dict[str, Any]:
    return {"clocks": queries.clocks(viewer), "viewer": viewer, "tv": tv}


@register.simple_tag
@cache
def dial(size: int, filled: int) -> SafeString:
    rim = [
        f"{15 * sin(tau * n / size):.1f} {-15 * cos(tau * n / size):.1f}" for n in range(size + 1)
    ]
    wedges = "".join(
        f'<path{" class=filled" * (n < filled)} d="M0 0L{rim[n]}A15 15 0 0 1 {rim[n + 1]}Z"/>'
        for n in range(size)
    )
    label = f"{filled:d} of {size:d}"
    return mark_safe(
        f'<svg class="dial" viewBox="-16 -16 32 32" role="img" aria-label="{label}">{wedges}</svg>'
    )
