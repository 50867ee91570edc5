from typing import Any

from django import template

from campaigns.journal.queries.entries import backlinks
from campaigns.models.journal import narrowest
from characters.models import Character

register = template.Library()


@register.filter
def within(secrecy: str, of_entry: str) -> str:
    """Who reads a passage, given who reads its entry."""
    return narrowest(secrecy, of_entry)


@register.inclusion_tag("journal/backlinks.html", takes_context=True)
def mentions_of(context: template.Context, character: Character) -> dict[str, Any]:
    return {"backlinks": backlinks(context["viewer"], character), "name": character.name}
