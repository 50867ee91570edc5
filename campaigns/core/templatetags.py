"""The periods that pages promise, from the constants that keep the promises."""

from django import template

from campaigns.core.control import names_apart
from campaigns.core.queries.events import latest_pause
from campaigns.core.queries.invitations import REENTRY_LASTS
from campaigns.core.queries.returns import gms_without_password, waiting_requests
from campaigns.models.base import KEPT_FOR
from campaigns.models.campaign import Membership
from characters.models import Character

register = template.Library()
register.filter(latest_pause)

MOST_NOTICES = 6


@register.simple_tag
def kept_for() -> str:
    return f"{KEPT_FOR.days} days"


@register.simple_tag
def reentry_lasts() -> str:
    return f"{REENTRY_LASTS.days} days"


@register.simple_tag(takes_context=True)
def name_apart(context: template.Context, character: int, name: str) -> str:
    """A character's name where one is picked, told apart from any other of that name."""
    names = vars(getattr(context, "request", context)).setdefault("names_apart", {})
    if character not in names:
        party = Character.objects.filter(campaign__characters=character, deleted_at=None)
        names.update({character: name} | names_apart(party))
    return str(names[character])


@register.inclusion_tag("core/returns.html")
def returning_guests(viewer: Membership) -> dict[str, object]:
    return {"requests": waiting_requests(viewer)[:MOST_NOTICES]}


@register.simple_tag
def holds_only_key(viewer: Membership) -> bool:
    return viewer.is_gm and gms_without_password().filter(pk=viewer.pk).exists()
