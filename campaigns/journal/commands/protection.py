"""Deleting or hiding an entry must not take away secret passages that its keeper cannot see, and
refusing would give them away. So they move to an entry of their own until it is back.
"""

from campaigns.core.hiding import drop_lines_of
from campaigns.models.campaign import Membership
from campaigns.models.journal import Entry, Passage, Secrecy, Written, may_read


def shelter_secrets(actor: Membership, entry: Entry) -> None:
    for passage in entry.passages.all():
        if not may_read(actor, passage.secrecy, passage.author_id):
            passage.entry = _shelter(entry, passage)
            passage.save()


def shelter_notes_of(member: Membership) -> None:
    """What they wrote for themselves as a GM, and could no longer read where it is."""
    if not member.is_gm:
        alone = Passage.objects.filter(entry__author=member, entry__secrecy=Secrecy.OWN)
        alone.filter(author=member, secrecy=Secrecy.GM).update(secrecy=Secrecy.OWN)
    theirs = Passage.objects.filter(author=member, secrecy=Secrecy.OWN, removed_at=None)
    for passage in theirs.filter(entry__secrecy=Secrecy.GM, entry__deleted_at=None):
        if not passage.entry.visible_to(member):
            passage.entry = _shelter(passage.entry, passage)
            passage.save()


def bring_secrets_back(entry: Entry) -> None:
    """A shelter that was made public has become an entry like any other.

    A passage stays in one that gives it fewer readers than it would have outside.
    """
    for shelter in entry.shelters.filter(deleted_at=None).exclude(secrecy=Secrecy.PUBLIC):
        if _open_to_readers_of(shelter, entry):
            shelter.passages.filter(secrecy__in=(shelter.secrecy, Secrecy.OWN)).update(entry=entry)
            if entry.shelters.filter(pk=shelter.pk, passages=None, portrait="").delete()[0]:
                drop_lines_of(entry.campaign_id, shelter.pk)


def _shelter(entry: Entry, passage: Passage) -> Entry:
    whose = {"author_id": passage.author_id, "secrecy": passage.secrecy}
    # A GM who has left keeps their role, but sees nothing more and comes back as a player.
    away = passage.secrecy == Secrecy.OWN and passage.author.removed and entry.secrecy == Secrecy.GM
    known = _open_to_readers_of(passage, entry) and not away
    name = entry.name if known else "From an entry that was hidden"
    return entry.shelters.filter(deleted_at=None, **whose).first() or entry.shelters.create(
        campaign_id=entry.campaign_id, kind=entry.kind, name=name, **whose
    )


def _open_to_readers_of(secret: Written, entry: Entry) -> bool:
    """Whoever wrote it as a GM may be one no longer."""
    if secret.secrecy == Secrecy.GM:
        return entry.secrecy != Secrecy.OWN
    return entry.visible_to(secret.author)
