"""The rows that a viewer may see. Every other query of the journal starts from these."""

from django.db.models import Q, QuerySet

from campaigns.core.control import characters_in
from campaigns.models.campaign import Membership
from campaigns.models.journal import (
    Entry,
    Mention,
    Passage,
    PassageVersion,
    Secrecy,
    TraitLink,
    Written,
)


def entries(viewer: Membership, *, deleted: bool = False) -> QuerySet[Entry]:
    rows = Entry.objects.filter(campaign=viewer.campaign_id, deleted_at__isnull=not deleted)
    rows = rows if viewer.is_gm else rows.filter(deleted_by_gm=False)
    return rows.filter(_open_to(viewer)).order_by("pk")


def passages(viewer: Membership) -> QuerySet[Passage]:
    return Passage.objects.filter(_open_to(viewer), entry__in=entries(viewer), removed_at=None)


def versions(viewer: Membership) -> QuerySet[PassageVersion]:
    return PassageVersion.objects.filter(_open_to(viewer), passage__in=passages(viewer))


def mentions(viewer: Membership) -> QuerySet[Mention]:
    """Those of which the viewer can see both ends."""
    targets = Q(entry__in=entries(viewer)) | Q(character__in=characters_in(viewer))
    return Mention.objects.filter(targets, passage__in=passages(viewer)).order_by("pk")


def links(viewer: Membership) -> QuerySet[TraitLink]:
    rows = TraitLink.objects.filter(entry__in=entries(viewer), trait__character__deleted_at=None)
    return rows.order_by("pk")


def keeps(viewer: Membership, written: Written) -> bool:
    """Any player may reword what they can read. Only its keeper may hide or delete it."""
    return viewer.is_gm or (viewer.plays and written.author_id == viewer.pk)


def may_erase(viewer: Membership, maker: int | None) -> bool:
    """An earlier version goes for good only by the hand that made it, or the GM's."""
    return viewer.is_gm or (viewer.plays and maker == viewer.pk)


def secrecies(viewer: Membership, written: Written | None = None) -> list[Secrecy]:
    """What the viewer may make of this, or of something new."""
    if written and not keeps(viewer, written):
        return [Secrecy(written.secrecy)]
    is_author = not written or written.author_id == viewer.pk
    return [Secrecy.PUBLIC] + [Secrecy.GM] * viewer.is_gm + [Secrecy.OWN] * is_author


def _open_to(viewer: Membership) -> Q:
    shared = [Secrecy.PUBLIC, Secrecy.GM] if viewer.is_gm else [Secrecy.PUBLIC]
    return Q(secrecy__in=shared) | Q(secrecy=Secrecy.OWN, author=viewer.pk)
