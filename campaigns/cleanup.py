"""Erases what has been kept for as long as was promised. The server runs it every hour."""

from contextlib import suppress
from datetime import datetime, timedelta

from django.contrib.sessions.backends.db import SessionStore
from django.utils import timezone

from campaigns.core.act import acting_in
from campaigns.core.queries.invitations import REENTRY_LASTS
from campaigns.core.queries.returns import REQUEST_LASTS
from campaigns.models.base import KEPT_FOR
from campaigns.models.campaign import Campaign, Invitation, ReturnRequest
from campaigns.models.conflict import Contest
from campaigns.models.event import Event
from campaigns.models.journal import Entry, Passage
from campaigns.models.story import Encounter
from campaigns.models.tracking import untracked
from characters.commands.purging import purge_characters
from characters.models import Character
from heartbreaker.accounts.idempotency import GONE, PAGE_HEADER
from heartbreaker.accounts.models import Receipt
from heartbreaker.rules.errors import Missing

RECEIPTS_LAST = timedelta(days=7)
UNSENT_TEXT_LASTS = timedelta(days=31)
BATCH = 200


def tidy() -> None:
    now = timezone.now()
    for campaign in Campaign.objects.filter(deleted_at__lt=now - KEPT_FOR):
        _erase(campaign, now - KEPT_FOR)
    Entry.objects.filter(deleted_at__lt=now - KEPT_FOR).delete()
    Passage.objects.filter(removed_at__lt=now - KEPT_FOR).delete()
    purge_characters()
    reentries = Invitation.objects.filter(kind=Invitation.Kind.REENTRY)
    reentries.filter(created_at__lt=now - REENTRY_LASTS).delete()
    ReturnRequest.objects.filter(created_at__lt=now - REQUEST_LASTS).delete()
    _expire_receipts(now)
    SessionStore.clear_expired()


def _expire_receipts(now: datetime) -> None:
    """A browser that still keeps a form's text asks by its key whether that was saved."""
    old = Receipt.objects.filter(created_at__lt=now - RECEIPTS_LAST)
    old.exclude(headers__has_key=PAGE_HEADER, created_at__gt=now - UNSENT_TEXT_LASTS).delete()
    old.exclude(status=GONE).update(status=GONE, body=b"", headers={PAGE_HEADER: "true"})


def _erase(campaign: Campaign, deleted_before: datetime) -> None:
    """Under its lock, since another machine may be erasing it, or its GM restoring it.

    Its long tables go a batch at a time, so that other campaigns play on meanwhile.
    """
    due = Campaign.objects.filter(pk=campaign.pk, deleted_at__lt=deleted_before)
    with suppress(Missing):
        for model in (Event, Contest, Encounter, Character, Entry):
            rows = model._default_manager.filter(**{f"{model.CAMPAIGN}__in": due})
            while batch := list(rows.values_list("pk", flat=True)[:BATCH]):
                with acting_in(campaign), untracked():
                    rows.filter(pk__in=batch).delete()
        with acting_in(campaign), untracked():
            due.delete()
