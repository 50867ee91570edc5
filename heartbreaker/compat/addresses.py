"""The `static` and `url` tags that Django's own replaced."""

from django import template
from django.templatetags.static import static as find_static
from django.urls import reverse

register = template.Library()


@register.simple_tag
def static(path: str) -> str:
    return find_static(path)


@register.simple_tag
def url(route: str, *parts: int | str) -> str:
    return reverse(route, args=parts)
