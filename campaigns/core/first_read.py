"""A tap reads its member and its row once, under the lock, for both its view and its command."""

from contextvars import ContextVar
from copy import copy
from dataclasses import dataclass

from django.db import connection, transaction

from campaigns.core import access
from campaigns.core.access import Row
from campaigns.models.base import InCampaign
from campaigns.models.campaign import Campaign, Membership
from campaigns.models.tracking import Trail, tracking
from heartbreaker.accounts.models import User
from heartbreaker.rules.errors import Missing


@dataclass(frozen=True)
class FirstRead:
    """`member` and `row` are copies, so nothing that a view or a form sets reaches a command."""

    given: Membership
    member: Membership
    row: InCampaign


_latest: ContextVar[FirstRead | None] = ContextVar("first_read", default=None)


def find_to_change(user: User, model: type[Row], pk: int) -> tuple[Membership, Row]:
    """As `access.find`. Only within a transaction can a lock last until the command."""
    if transaction.get_autocommit():
        return access.find(user, model, pk)
    if connection.features.has_select_for_update:  # On SQLite, the transaction is the lock.
        _lock(user, model, pk)
    with tracking(Trail()):  # The row remembers its stored values, as it would within the act.
        member, row = access.find(user, model, pk)
    spare = copy(member)
    spare.campaign = copy(member.campaign)
    _latest.set(FirstRead(member, spare, copy(row)))
    return member, row


def take(actor: Membership | None) -> FirstRead | None:
    """Any act may outdate the reading, so it serves only the first, and only its own member's."""
    reading = _latest.get()
    _latest.set(None)
    return reading if reading and reading.given is actor else None


def _lock(user: User, model: type[Row], pk: int) -> None:
    home = model._default_manager.filter(pk=pk).values(model.CAMPAIGN)
    theirs = Campaign.objects.filter(pk__in=home, members__user=user)
    if not theirs.select_for_update(no_key=True, of=["self"]).values_list("pk"):
        raise Missing
