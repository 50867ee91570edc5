"""What a mention, a backlink or a line on the map leads to: an entry or a character."""

from dataclasses import dataclass

from django.urls import reverse

from campaigns.core.control import characters_in
from campaigns.journal.queries import visible
from campaigns.models.campaign import Membership
from campaigns.models.journal import Entry, Mention, Secrecy
from characters.models import Character
from heartbreaker.text.folding import fold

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


def target_of(mention: Mention) -> Entry | Character:
    target = mention.entry or mention.character
    assert target
    return target


def mentionable(viewer: Membership) -> list[Entry | Character]:
    """Of two with one name, the later is meant: the public before the secret, a character first."""
    entries = sorted(visible.entries(viewer), key=lambda entry: entry.secrecy == Secrecy.PUBLIC)
    return [*entries, *characters_in(viewer)]


def suggestions(viewer: Membership, typed: str) -> list[Subject]:
    """Names that begin with what was typed come before names that only hold it."""
    start = fold(typed)
    by_name = {fold(row.name): row for row in mentionable(viewer)}
    fitting = sorted((not name.startswith(start), name) for name in by_name if start in name)
    return [Subject.of(by_name[name]) for _, name in fitting[:MOST_SUGGESTIONS]]
