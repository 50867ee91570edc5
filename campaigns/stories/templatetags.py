from django import template

from heartbreaker.rules.prep.drafting import Idea

register = template.Library()


@register.filter
def offered_for(ideas: dict[int, Idea], encounter: int) -> Idea | None:
    return ideas.get(encounter)
