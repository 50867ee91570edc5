"""Django's `static` and `url`, remembered: a page asks for dozens, and they never change."""

from functools import lru_cache

from django import template
from django.templatetags.static import static as find_static
from django.urls import reverse

from heartbreaker.templatetags.constants import constant_tag

register = template.Library()


@constant_tag(register)
def static(path: str) -> str:
    return find_static(path)


@constant_tag(register)
@lru_cache(maxsize=20_000)
def url(route: str, *parts: int | str) -> str:
    return reverse(route, args=parts)
