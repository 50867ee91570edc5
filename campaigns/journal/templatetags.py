from typing import Any

from django import template

from campaigns.journal.queries.entries import backlinks
from characters.models import Character

register = template.Library()


@register.inclusion_tag("journal/backlinks.html", takes_context=True)
def mentions_of(context: template.Context, character: Character) -> dict[str, Any]:
    return {"backlinks": backlinks(context["viewer"], character), "name": character.name}
