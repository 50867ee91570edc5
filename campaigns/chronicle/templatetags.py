from typing import Any

from django import template

from campaigns.chronicle.queries.previously import previously

register = template.Library()


@register.inclusion_tag("chronicle/previously.html", takes_context=True, name="previously")
def recap_card(context: template.Context) -> dict[str, Any]:
    return {"recap": previously(context["viewer"]), "campaign": context["campaign"]}
