"""A mention's name of today, as it was before it depended on the rest of its passage."""

from collections.abc import Iterable

from campaigns.journal.queries.passages import labels_today, relabelled
from campaigns.models.journal import Mention


def label_today(mention: Mention) -> str:
    return labels_today("", [mention])[mention.label]


def text_today(text: str, mentions: Iterable[Mention]) -> str:
    return relabelled(text, labels_today(text, list(mentions)))
