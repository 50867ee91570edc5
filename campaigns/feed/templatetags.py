from functools import lru_cache
from typing import Any

from django import template
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import Truncator

from campaigns.feed.forms import MessageForm
from campaigns.feed.queries.lines import AT_THE_TABLE, Line, last_said, latest_lines
from campaigns.feed.queries.presence import attendance
from campaigns.feed.queries.voices import hearers, voices
from campaigns.feed.said import said_html
from campaigns.models.campaign import Membership
from heartbreaker.text import markdown

register = template.Library()

GIST = 280


@register.inclusion_tag("feed/feed.html")
def feed(viewer: Membership) -> dict[str, Any]:
    """The latest lines and the box to say something in. It fills its parent's height."""
    return {"viewer": viewer, "lines": latest_lines(viewer), "most": AT_THE_TABLE}


@register.inclusion_tag("feed/composer.html", takes_context=True)
def composer(context: template.RequestContext, viewer: Membership, where: str) -> dict[str, Any]:
    """Without scripts, the address says what was chosen for the last line."""
    chosen, others = context.request.GET, hearers(viewer)
    return {
        "viewer": viewer,
        "where": where,
        "form": MessageForm(viewer=viewer, initial=chosen.dict() | {"text": ""}),
        "voices": voices(viewer),
        "hearers": others,
        "ticked": [member for member in others if str(member.pk) in chosen.getlist("to")],
    }


@register.inclusion_tag("feed/latest.html")
def feed_latest(viewer: Membership, tv: bool = False) -> dict[str, Any]:
    return {"campaign": viewer.campaign_id, "message": last_said(viewer), "tv": tv}


@register.inclusion_tag("feed/presence.html")
def presence(viewer: Membership) -> dict[str, Any]:
    """Nothing, but for a GM."""
    shown = attendance(viewer) if viewer.is_gm else []
    return {"attendance": shown, "campaign_id": viewer.campaign_id}


@register.simple_tag
def said(line: Line, live: bool) -> SafeString:
    return said_html(line, bool(live))


@register.filter
def spoken(text: str) -> SafeString:
    return mark_safe(markdown.render(text, top_heading=3))


@register.filter
@lru_cache(maxsize=256)
def gist(text: str) -> str:
    return Truncator(markdown.plain(text)).chars(GIST)
