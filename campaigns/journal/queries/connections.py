"""Who is tied to whom, from the Connections on the sheets and the mentions in the journal."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from django.db.models import Q, QuerySet

from campaigns.core.control import characters_in
from campaigns.journal.queries import visible
from campaigns.journal.queries.subjects import CHARACTER, UNWRITTEN, Subject, mentionable, target_of
from campaigns.models.campaign import Membership
from campaigns.models.journal import Mention
from characters.models import Character, Trait
from heartbreaker.rules.prep import prompts
from heartbreaker.rules.prep.prompts import Slant
from heartbreaker.rules.sheet import Category
from heartbreaker.rules.text import name_and_role
from heartbreaker.text.folding import fold

MOST_MENTIONS = 200
MOST_LISTED = 12
_DEAD = re.compile(r"\b(?:dead|deceased|late|slain|murdered)\b", re.IGNORECASE)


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

    @property
    def slant(self) -> Slant:
        """Friend, foe or neither, by what the sheet says in brackets."""
        return prompts.Subject("", Category.CONNECTIONS, f"… ({self.relation})").slant


@dataclass(frozen=True)
class Acquaintance:
    """`shared` are the other characters whose sheets name them too."""

    subject: Subject
    tie: Tie
    dead: bool
    shared: list[Tie]


@dataclass(frozen=True)
class Circle:
    """One character's ties. `mentions` are the entries that last spoke of them."""

    friends: list[Acquaintance]
    foes: list[Acquaintance]
    others: list[Acquaintance]
    mentions: list[Subject]
    more: bool


def ties(viewer: Membership) -> list[Tie]:
    return [*on_sheets(viewer), *dict.fromkeys(_in_journal(visible.mentions(viewer)))]


def near_the_party(viewer: Membership) -> list[Tie]:
    """The sheets' ties, and the latest mentions of a character or among those whom they know."""
    found = list(on_sheets(viewer))
    known = {tie.target.id for tie in found if tie.target.kind not in (CHARACTER, UNWRITTEN)}
    near = Q(character__isnull=False) | Q(passage__entry__in=known) | Q(entry__in=known)
    latest = visible.mentions(viewer).filter(near).reverse()[:MOST_MENTIONS]
    return [*found, *dict.fromkeys(_in_journal(latest))]


def circle_of(who: Character, ties: list[Tie], dead: Collection[int] = ()) -> Circle:
    me, sheets = Subject.of(who), [tie for tie in ties if tie.trait]
    own = [(tie.target, tie) for tie in sheets if tie.source == me]
    known = {subject for subject, _ in own}
    own += [(t.source, t) for t in sheets if t.target == me and t.source not in known]
    by_slant = defaultdict(list)
    for subject, tie in own:
        shared = [each for each in sheets if each.target == subject and each.source != me]
        by_slant[tie.slant].append(
            Acquaintance(subject, tie, is_dead(subject, [tie], dead), shared)
        )
    mentions = [t.source for t in ties if not t.trait and t.target == me and t.source not in known]
    friends, foes, others = (by_slant[slant] for slant in (Slant.ALLY, Slant.ENEMY, Slant.ANY))
    return Circle(friends, foes, others, mentions[:MOST_LISTED], bool(mentions[MOST_LISTED:]))


def is_dead(subject: Subject, ties: list[Tie], dead: Collection[int]) -> bool:
    """A character who has died, or anyone whose Connection says so: "Tam (Dead Friend)"."""
    if subject.kind == CHARACTER:
        return subject.id in dead
    return any(_DEAD.search(tie.relation) for tie in ties)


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


def _in_journal(rows: QuerySet[Mention]) -> Iterator[Tie]:
    mentions = rows.select_related("passage__entry", "entry", "character")
    for mention in mentions.defer("passage__text"):
        if mention.entry != mention.passage.entry:
            yield Tie(Subject.of(mention.passage.entry), Subject.of(target_of(mention)))
