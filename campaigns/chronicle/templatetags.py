from html import escape
from typing import Any

from django import template
from django.utils.safestring import SafeString, mark_safe

from campaigns.chronicle.forms import RecollectionForm
from campaigns.chronicle.queries.book import read_book
from campaigns.chronicle.queries.cards import card_of
from campaigns.chronicle.queries.clashes import everyone
from campaigns.chronicle.queries.lines import public_lines
from campaigns.chronicle.queries.previously import previously
from campaigns.chronicle.queries.reading import Bookmark
from campaigns.chronicle.queries.turning_points import turning_points
from campaigns.chronicle.telling.voice import Words
from characters.models import Character

register = template.Library()

SETTINGS = {"": "{}", "trait": "<i>{}</i>", "quote": '<span dir="auto">{}</span>'}


@register.filter
def typeset(words: Words) -> SafeString:
    return mark_safe("".join(SETTINGS[span.kind].format(escape(span.text)) for span in words))


@register.filter
def face_in(character: int, cast: dict[int, Character]) -> Character:
    return cast[character]


@register.inclusion_tag("chronicle/previously.html", takes_context=True, name="previously")
def recap_card(context: template.Context) -> dict[str, Any]:
    return {"recap": previously(context["viewer"]), "campaign": context["campaign"]}


@register.inclusion_tag("chronicle/story_card.html", takes_context=True)
def story_card(context: template.Context, story: int) -> dict[str, Any]:
    """Of the story with this id. Nothing, until it is over."""
    card = card_of(context["viewer"], story)
    return {"card": card, "cast": card and everyone(context["viewer"])}


@register.inclusion_tag("chronicle/session_tale.html", takes_context=True)
def session_tale(context: template.Context, session: int) -> dict[str, Any]:
    """Everything that the chronicle puts under the session with this id."""
    viewer = context["viewer"]
    ended = public_lines(viewer).filter(session=session, kind="session.ended").last()
    book = read_book(viewer, Bookmark(session=session))
    page = {"book": book, "session": session, "ended": ended, "form": RecollectionForm()}
    return {**page, "viewer": viewer, "campaign": viewer.campaign}


@register.inclusion_tag("chronicle/turning_points.html", takes_context=True, name="turning_points")
def history_card(
    context: template.Context, character: Character, before: int | None
) -> dict[str, Any]:
    history = turning_points(context["viewer"], character, before)
    return {"history": history, "character": character, "campaign": context["campaign"]}
