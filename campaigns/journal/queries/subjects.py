"""What a mention, a backlink or a line on the map leads to: an entry or a character."""

from collections import Counter
from dataclasses import dataclass

from django.urls import reverse

from campaigns.core.control import characters_in
from campaigns.journal.queries import visible
from campaigns.models.campaign import Membership
from campaigns.models.journal import Entry, Mention, Secrecy
from characters.models import Character
from heartbreaker.text.folding import fold
from heartbreaker.text.mentions import key_of

MOST_SUGGESTIONS = 6
CHARACTER, UNWRITTEN = "character", "connection"


@dataclass(frozen=True)
class Subject:
    """`kind` is an entry's kind, `character`, or `connection` for a trait that has no entry."""

    kind: str
    id: int
    name: str
    secrecy: Secrecy = Secrecy.PUBLIC

    @classmethod
    def of(cls, row: Entry | Character) -> "Subject":
        if isinstance(row, Entry):
            return cls(row.kind, row.pk, row.name, Secrecy(row.secrecy))
        return cls(CHARACTER, row.pk, row.name)

    @property
    def url(self) -> str:
        route = "sheet" if self.kind == CHARACTER else "entry"
        return "" if self.kind == UNWRITTEN else reverse(route, args=[self.id])


@dataclass(frozen=True)
class Suggestion(Subject):
    """`label` is what to type after `@`, which tells two things of one name apart."""

    label: str = ""


def target_of(mention: Mention) -> Entry | Character:
    target = mention.entry or mention.character
    assert target
    return target


def mentionable(viewer: Membership) -> list[Entry | Character]:
    """Of two with one name, the later is meant: the public before the secret, a character first."""
    entries = sorted(visible.entries(viewer), key=lambda entry: entry.secrecy == Secrecy.PUBLIC)
    return [*entries, *characters_in(viewer).select_related("owner")]


def by_label(viewer: Membership) -> dict[str, Entry | Character]:
    """What to type after `@`. The first of a name goes by it, and any other adds what it is."""
    rows = mentionable(viewer)[::-1]
    labels = {key_of(row.name): (row.name, row) for row in reversed(rows)}
    alike: Counter[tuple[str, str]] = Counter()
    for row in rows:
        if labels[key_of(row.name)][1] is not row:
            kind = row.kind if isinstance(row, Entry) else f"{row.owner.name}’s"
            label = f"{row.name} ({kind})"
            while key_of(label) in labels:
                alike[key_of(row.name), kind] += 1
                label = f"{row.name} ({kind}, {alike[key_of(row.name), kind] + 1})"
            labels[key_of(label)] = label, row
    return dict(labels.values())


def suggestions(viewer: Membership, typed: str) -> list[Suggestion]:
    """Names that begin with what was typed come before names that only hold it."""
    start, rows = fold(key_of(typed)), by_label(viewer)
    folded = ((fold(key_of(label)), label) for label in rows)
    fitting = sorted(
        (not key.startswith(start), key, label) for key, label in folded if start in key
    )
    return [
        Suggestion(**vars(Subject.of(rows[label])), label=label)
        for *_, label in fitting[:MOST_SUGGESTIONS]
    ]
