"""Prep as HTML. It is Markdown, and `@Name` links to whatever the reader may see by that name."""

from typing import cast

from campaigns.journal.queries.subjects import Subject, by_label
from campaigns.models.campaign import Campaign, Membership
from heartbreaker.text.markdown import Link, render
from heartbreaker.text.mentions import Names

TOP_HEADING = 4


def prep_html(viewer: Membership | None, text: str) -> str:
    """With no viewer, a mention stays text."""
    names = _names(viewer) if viewer and "@" in text else None
    return render(text, names, top_heading=TOP_HEADING)


def _names(viewer: Membership) -> Names[Link]:
    """A page has many texts, so the viewer keeps the names until the campaign's next act."""
    seq = Campaign.objects.values_list("seq", flat=True).get(pk=viewer.campaign_id)
    moment, (kept_at, names) = (seq, viewer.role), vars(viewer).get("names", (None, None))
    if kept_at != moment:
        rows = by_label(viewer).items()
        names = Names({label: Link(row.name, Subject.of(row).url) for label, row in rows})
        vars(viewer)["names"] = moment, names
    return cast(Names[Link], names)
