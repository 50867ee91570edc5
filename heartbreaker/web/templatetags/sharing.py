from django import template

from heartbreaker.web.sharing import only_here, shareable

register = template.Library()


@register.inclusion_tag("web/share.html", takes_context=True)
def share(context: template.RequestContext, path: str, label: str) -> dict[str, object]:
    """A QR code and a link to copy, or advice if no other device could open them."""
    url = shareable(context.request, path)
    return {"url": url, "label": label, "unreachable": only_here(url)}
