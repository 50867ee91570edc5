"""Block tags for the wrappers that many pages share."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from heartbreaker.web.templatetags.pieces import icon

register = template.Library()


@register.simple_block_tag  # type: ignore[attr-defined,untyped-decorator,unused-ignore]
def dialog(content: str, name: str, title: str, key: object = "") -> SafeString:
    """Opened by `<button command="show-modal" commandfor="NAME">`; with a key, "NAME-KEY"."""
    return format_html(
        '<dialog id="{id}" aria-labelledby="{id}-title"><div class="dialog-head">'
        '<h2 id="{id}-title">{title}</h2>'
        '<button type="button" class="quiet" command="close" commandfor="{id}" data-close'
        ' aria-label="Close">{close}</button>'
        '</div><div class="stack">{content}</div>'
        '<div class="toasts" role="status" data-keep></div>'
        '<div class="visually-hidden" role="log" data-keep></div></dialog>',
        id=name if key == "" else f"{name}-{key}",
        title=title,
        close=icon("close"),
        content=content,
    )
