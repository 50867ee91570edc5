"""Who is tied to whom, from the Connections on the sheets and the mentions in the journal."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from campaigns.core.control import characters_in
from campaigns.journal.queries import visible
from campaigns.journal.queries.subjects import UNWRITTEN, Subject, mentionable, target_of
from campaigns.models.campaign import Membership
from characters.models import Trait
from heartbreaker.rules.sheet import Category
from heartbreaker.rules.text import name_and_role
from heartbreaker.text.folding import fold


@dataclass(frozen=True)
class Tie:
    """From a character's Connection `trait`, or else from an entry that mentions `target`.

    A trait that is not `linked` leads to whoever has its name.
    """

    source: Subject
    target: Subject
    relation: str = ""
    trait: int | None = None
    linked: bool = False


def ties(viewer: Membership) -> list[Tie]:
    return [*on_sheets(viewer), *dict.fromkeys(_in_journal(viewer))]


def on_sheets(viewer: Membership) -> Iterator[Tie]:
    named = {fold(row.name): Subject.of(row) for row in mentionable(viewer)}
    linked = _linked(viewer)
    traits = Trait.objects.filter(
        category=Category.CONNECTIONS, character__in=characters_in(viewer)
    )
    for trait in traits.select_related("character").order_by("character", "position"):
        name, relation = name_and_role(trait.name)
        namesake = named.setdefault(fold(name), Subject(UNWRITTEN, trait.pk, name))
        for target in linked[trait.pk] or [namesake]:
            yield Tie(
                Subject.of(trait.character), target, relation, trait.pk, bool(linked[trait.pk])
            )


def _linked(viewer: Membership) -> dict[int, list[Subject]]:
    linked = defaultdict(list)
    for link in visible.links(viewer).select_related("entry"):
        linked[link.trait_id].append(Subject.of(link.entry))
    return linked


def _in_journal(viewer: Membership) -> Iterator[Tie]:
    mentions = visible.mentions(viewer).select_related("passage__entry", "entry", "character")
    for mention in mentions.defer("passage__text"):
        if mention.entry != mention.passage.entry:
            yield Tie(Subject.of(mention.passage.entry), Subject.of(target_of(mention)))
