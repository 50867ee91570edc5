from django import template
from django.utils.safestring import SafeString, mark_safe

from campaigns.models.campaign import Membership
from campaigns.stories.queries.prose import prep_html
from heartbreaker.rules.prep.drafting import Idea

register = template.Library()


@register.filter
def offered_for(ideas: dict[int, Idea], encounter: int) -> Idea | None:
    return ideas.get(encounter)


@register.filter
def prep(text: str | None, viewer: Membership | None = None) -> SafeString:
    return mark_safe(prep_html(viewer, text or ""))
