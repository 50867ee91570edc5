"""Prep as HTML. It is Markdown, and `@Name` links to whatever the reader may see by that name."""

from campaigns.journal.queries.subjects import Subject, by_label
from campaigns.models.campaign import Membership
from heartbreaker.text.markdown import Link, render
from heartbreaker.text.mentions import Names

TOP_HEADING = 4


def prep_html(viewer: Membership | None, text: str) -> str:
    """With no viewer, a mention stays text."""
    names = _names(viewer) if viewer and "@" in text else None
    return render(text, names, top_heading=TOP_HEADING)


def _names(viewer: Membership) -> Names[Link]:
    return Names(
        {label: Link(row.name, Subject.of(row).url) for label, row in by_label(viewer).items()}
    )
