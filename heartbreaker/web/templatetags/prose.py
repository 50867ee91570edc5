from django import template
from django.utils.safestring import SafeString, mark_safe

from heartbreaker.text.markdown import render

register = template.Library()


@register.filter
def markdown(text: str, top_heading: int = 2) -> SafeString:
    return mark_safe(render(text, top_heading=top_heading))
