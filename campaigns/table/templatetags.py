"""The table's small pieces, drawn without a template: a screen shows dozens of them."""

from collections.abc import Mapping
from typing import TypeVar

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from campaigns.table.queries.conflicts import ShownConflict, ShownSide, side_key
from campaigns.table.queries.party import AtTable
from campaigns.table.queries.stage import Foe
from heartbreaker.web.templatetags.pieces import icon

register = template.Library()
Value = TypeVar("Value")

MOST_LIFE_DRAWN = 8


@register.simple_tag
def face(who: AtTable | Foe | None, tv: bool = False) -> SafeString | str:
    """Their portrait, or else their emblem."""
    if isinstance(who, AtTable):
        if who.portrait:
            return _portrait("character", who.id, who.portrait, tv)
        return format_html(
            '<span class="avatar emblem wears-{}">{}</span>', who.colour, icon(who.emblem)
        )
    if who and who.entry:
        return _portrait("entry", who.entry, who.portrait, tv)
    return format_html('<span class="avatar emblem foe">{}</span>', icon("swords")) if who else ""


@register.simple_tag
def life(who: AtTable | None) -> SafeString | str:
    if not who:
        return ""
    left, lost = who.life_left, who.cap - who.life_left
    if who.cap > MOST_LIFE_DRAWN:
        return format_html('<span class="hearts">{} of {} Life</span>', left, who.cap)
    drawn = mark_safe("<i></i>" * left + '<i class="lost"></i>' * lost)
    label = f"{left} of {who.cap} Life left"
    return format_html('<span class="hearts" role="img" aria-label="{}">{}</span>', label, drawn)


@register.filter
def of(mapping: Mapping[object, Value] | None, key: object) -> Value | None:
    return mapping.get(key) if mapping else None


@register.filter
def key_in(side: ShownSide, conflict: ShownConflict) -> str:
    return side_key(conflict.id, side.character)


def _portrait(kind: str, pk: int, digest: str, tv: bool) -> SafeString:
    """The TV has no account, so it asks under its own address."""
    path = f"portrait/?{kind}={pk}&" if tv else reverse(f"{kind}_portrait", args=[pk]) + "?"
    return format_html('<img class="avatar" alt="" src="{}v={}">', path, digest)
