import re
from typing import Any, cast

from django import template
from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from heartbreaker.web.posted import fingerprint
from heartbreaker.web.replies import came_from

register = template.Library()

ATTRIBUTES = {"class", "id", "enctype", "autocomplete", "novalidate"}
_RESTORED = re.compile(r'<select\b|type="(?:radio|checkbox)"|name="(?:was_|base)')


@register.simple_block_tag(takes_context=True)  # type: ignore[attr-defined,untyped-decorator,unused-ignore]
def act(
    context: template.RequestContext, content: str, route: str, *args: Any, **named: Any
) -> SafeString:
    """A real form that posts to an action: `{% act "check" character.pk trait=7 %}…{% endact %}`.

    `ATTRIBUTES`, `data_*`, `aria_*` and `hx_*` become attributes of the form,
    and every other keyword a hidden field.
    """
    attributes = {"hx-swap": "none"}
    # On Back a browser would put an old choice or edit over the saved one, and tell no script.
    if _RESTORED.search(content) or any(name.startswith(("was_", "base")) for name in named):
        attributes["autocomplete"] = "off"
    # A pushed region has no request: it is drawn for a whole audience.
    request = getattr(context, "request", None)
    fields = dict(_carried_by_every_form(request)) if request else {}
    if request and "data_stay_open" not in named:
        fields["back"] = vars(request).get("way_out", fields["back"])
    for name, value in named.items():
        if name in ATTRIBUTES or name.startswith(("data_", "aria_", "hx_")):
            attributes[name.replace("_", "-")] = value
        else:
            fields[name] = "" if value is None else value
    return format_html(
        '<form method="post" action="{0}" hx-post="{0}"{1}>{2}{3}</form>',
        reverse(route, args=args),
        format_html_join("", ' {}="{}"', attributes.items()),
        format_html_join("", '<input type="hidden" name="{}" value="{}">', fields.items()),
        content,
    )


@register.simple_tag(takes_context=True)
def way_out(context: template.RequestContext, otherwise: str) -> str:
    """Where a dialog that is shown as a page closes to. Acts below this tag lead there too."""
    address = vars(context.request)["way_out"] = came_from(context.request, otherwise)
    return address


@register.simple_tag
def saw(*fact: object, form: str = "") -> SafeString:
    """What the page shows that its act depends on. The view checks it with `require_shown`."""
    owner = format_html(' form="{}"', form) if form else ""
    return format_html('<input type="hidden" name="saw" value="{}"{}>', fingerprint(*fact), owner)


def _carried_by_every_form(request: HttpRequest) -> dict[str, str]:
    """Worked out once for a page, which may hold a hundred forms."""
    if "form_fields" not in (memory := vars(request)):
        token, back = get_token(request), request.get_full_path()
        memory["form_fields"] = {"csrfmiddlewaretoken": token, "back": back}
    return cast(dict[str, str], memory["form_fields"])
