"""Linking a Connection trait to the entry that it is about."""

from campaigns.core import access
from campaigns.core.act import command
from campaigns.core.control import require_control
from campaigns.journal.commands import steps
from campaigns.models.campaign import Membership
from campaigns.models.journal import Entry
from characters.models import Trait
from heartbreaker.rules.errors import Refusal
from heartbreaker.rules.sheet import Category


@command
def link_trait(*, actor: Membership, entry: Entry, trait: int) -> None:
    row = _trait(actor, entry, trait)
    if row.category != Category.CONNECTIONS:
        raise Refusal("not_a_connection", f"{row.name} is not a Connection.", field="trait")
    if not entry.links.get_or_create(trait=row)[1]:
        return
    said = f"{actor.name} linked {row.character.name}’s Connection {row.name} to “{entry.name}”."
    steps.note("linked", said, entry)


@command
def unlink_trait(*, actor: Membership, entry: Entry, trait: int) -> None:
    row = _trait(actor, entry, trait)
    if not entry.links.filter(trait=row).delete()[0]:
        return
    said = f"{actor.name} unlinked {row.character.name}’s {row.name} from “{entry.name}”."
    steps.note("unlinked", said, entry)


def _trait(actor: Membership, entry: Entry, pk: int) -> Trait:
    steps.require_writable(actor, entry)
    trait = access.get(actor, Trait, pk)
    require_control(actor, trait.character, "link its Connections")
    return trait
