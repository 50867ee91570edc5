"""The periods that pages promise, from the constants that keep the promises."""

from django import template

from campaigns.core.queries.invitations import REENTRY_LASTS
from campaigns.models.base import KEPT_FOR

register = template.Library()


@register.simple_tag
def kept_for() -> str:
    return f"{KEPT_FOR.days} days"


@register.simple_tag
def reentry_lasts() -> str:
    return f"{REENTRY_LASTS.days} days"
