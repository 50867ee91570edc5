"""The periods that pages promise, from the constants that keep the promises."""

from django import template

from campaigns.models.base import KEPT_FOR
from campaigns.queries.invitations import REENTRY_LASTS

register = template.Library()


@register.simple_tag
def kept_for() -> str:
    return f"{KEPT_FOR.days} days"


@register.simple_tag
def reentry_lasts() -> str:
    return f"{REENTRY_LASTS.days} days"
