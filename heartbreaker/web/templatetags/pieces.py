"""The things on the table, drawn without a template: a sheet shows hundreds of them."""

import json
from collections.abc import Iterable
from functools import cache
from html import escape

import segno
from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from heartbreaker.resources import STATIC
from heartbreaker.rules.dice import Die, DieKind
from heartbreaker.rules.sheet import Trait
from heartbreaker.rules.wording import counted
from heartbreaker.web.templatetags.constants import constant_tag

register = template.Library()

ICONS: dict[str, str] = json.loads((STATIC / "vendor/lucide/icons.json").read_bytes())
MOST_STONES_DRAWN = 120
STONE_NAMES = {"red": "stone", "white": "white stone", "black": "black stone", "token": "token"}
PIPS = {
    1: "M16 16h0",
    2: "M10 22h0M22 10h0",
    3: "M10 22h0M16 16h0M22 10h0",
    4: "M10 10h0M22 10h0M10 22h0M22 22h0",
    5: "M10 10h0M22 10h0M16 16h0M10 22h0M22 22h0",
    6: "M10 9.5h0M22 9.5h0M10 16h0M22 16h0M10 22.5h0M22 22.5h0",
}
# Law is all right angles and Chaos has none, so neither depends on its colour.
DIE_SHAPES = {
    "plain": "M8 2h16q6 0 6 6v16q0 6-6 6H8q-6 0-6-6V8q0-6 6-6Z",
    "law": "M1 1h30v30H1ZM4 4h24v24H4Z",
    "chaos": "M1 1l10 3 5-5 5 5 10-3-3 10 5 5-5 5 3 10-10-3-5 5-5-5-10 3 3-10-5-5 5-5Z",
}
WORTH = {-1: "minus one success", 0: "no success", 1: "a success", 2: "two successes"}


@constant_tag(register)
@cache
def icon(name: str) -> SafeString:
    return mark_safe(
        f'<svg class="icon" viewBox="0 0 24 24" aria-hidden="true">{ICONS[name]}</svg>'
    )


@register.simple_tag
def boxes(count: int, checked: int = 0) -> SafeString:
    drawn = '<i class="box checked"></i>' * checked + '<i class="box"></i>' * (count - checked)
    return _picture("boxes", f"{checked:d} of {count:d} checked", drawn)


@register.simple_tag
def trait_rows(traits: Iterable[Trait], tappable: bool = False) -> SafeString:
    """Inside a form, a tappable row posts its id as `trait`."""
    return mark_safe("".join(_trait_row(trait, tappable) for trait in traits))


def _trait_row(trait: Trait, tappable: bool) -> str:
    row = f"<span>{escape(trait.title)}</span>{boxes(trait.boxes, trait.checked)}"
    if not tappable:
        return f'<div class="trait">{row}</div>'
    spent = "" if trait.unchecked else " disabled"
    return f'<button class="trait" name="trait" value="{trait.id:d}"{spent}>{row}</button>'


@register.simple_tag
def stones(count: int, kind: str = "red", spent: int = 0) -> SafeString:
    """`count` stones, then the hollows that `spent` more have left. A great heap is cut short."""
    label = counted(int(count), STONE_NAMES[kind])
    shown = min(count, MOST_STONES_DRAWN)
    drawn = f'<i class="stone {kind}"></i>' * shown
    drawn += f"<b>+{count - shown}</b>" if count > shown else ""
    drawn += '<i class="stone spent"></i>' * min(spent, MOST_STONES_DRAWN - shown)
    return _picture("stones", f"{label}, {spent:d} spent" if spent else label, drawn)


@register.simple_tag
@cache
def die(face: int, kind: str = "plain", target: int | None = None, foe: bool = False) -> SafeString:
    """Given the `target` that it had to reach, a die also shows whether it did."""
    label = f"{'Die' if kind == 'plain' else kind.title() + ' die'} showing {face}"
    classes = f"die {kind} foe" if foe else f"die {kind}"
    if target:
        worth = Die(face, DieKind(kind)).successes(target)
        label += f", {WORTH[worth]}"
        classes += "" if worth else " miss"
    return mark_safe(
        f'<svg class="{classes}" viewBox="0 0 32 32" role="img" aria-label="{label}">'
        f'<path class="body" d="{DIE_SHAPES[kind]}"/><path class="pips" d="{PIPS[face]}"/></svg>'
    )


@register.simple_tag
def qr(url: str) -> SafeString:
    code = segno.make(url, error="m", micro=False)
    svg = code.svg_inline(svgclass="qr", omitsize=True, border=3, dark="#000", light="#fff")
    return format_html('<span role="img" aria-label="QR code of {}">{}</span>', url, mark_safe(svg))


def _picture(css_class: str, label: str, drawn: str) -> SafeString:
    return mark_safe(f'<span class="{css_class}" role="img" aria-label="{label}">{drawn}</span>')
