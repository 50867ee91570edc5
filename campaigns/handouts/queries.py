"""Handouts read the same on every screen, the GM's included: as a spectator would read them."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q, QuerySet
from django.utils.text import Truncator

from campaigns.core.access import require_gm
from campaigns.journal.queries import visible
from campaigns.journal.queries.entries import summaries
from campaigns.journal.queries.passages import PassageText, read_passages
from campaigns.models.campaign import Membership, Role
from campaigns.models.handout import Handout, HandoutPicture
from campaigns.models.journal import Secrecy
from campaigns.portraits.queries import portrait_of
from heartbreaker import sql
from heartbreaker.rules.errors import Missing
from heartbreaker.text.folding import in_natural_order
from heartbreaker.text.mentions import key_of

OPENING = 40


@dataclass(frozen=True)
class HandoutCard:
    """It is a journal `entry`, or else a picture. `showing`: it is on the table now."""

    id: int
    title: str
    entry: int | None
    has_picture: bool
    showing: bool
    shown_at: datetime


@dataclass(frozen=True)
class OpenHandout(HandoutCard):
    passages: list[PassageText]
    portrait: str = ""


def handouts(viewer: Membership) -> list[HandoutCard]:
    """Latest first."""
    return [card_of(handout) for handout in _rows(viewer).order_by("-shown_at", "-pk")]


def on_show(viewer: Membership) -> OpenHandout | None:
    if not sql.first(Handout, "campaign_id = %s AND showing", viewer.campaign_id):
        return None
    handout = _rows(viewer).filter(showing=True).first()
    return read_handout(viewer, handout) if handout else None


def read_handout(viewer: Membership, handout: Handout) -> OpenHandout:
    passages = []
    if handout.entry:
        anyone = Membership.stand_in(viewer.campaign, Role.SPECTATOR)
        passages = read_passages(anyone, handout.entry.passages.all())
    portrait = handout.entry.portrait if handout.entry else ""
    return OpenHandout(**vars(card_of(handout)), passages=passages, portrait=portrait)


def picture_of(viewer: Membership, handout: Handout) -> bytes:
    """An entry's is its portrait."""
    if handout.entry:
        return portrait_of(viewer, handout.entry)
    if not (picture := HandoutPicture.objects.filter(handout=handout).first()):
        raise Missing("There is no picture.")
    return bytes(picture.image)


def picture_on_show(viewer: Membership) -> bytes:
    if not (handout := _rows(viewer).filter(showing=True).first()):
        raise Missing
    return picture_of(viewer, handout)


def showable(viewer: Membership) -> list[tuple[int, str]]:
    """Ids and labels. Namesakes go by their first words, and failing that are numbered."""
    require_gm(viewer, "show the table something")
    rows = sorted(visible.entries(viewer), key=lambda entry: in_natural_order(entry.name))
    named = Counter(key_of(row.name) for row in rows)
    namesakes = summaries(viewer, [row.pk for row in rows if named[key_of(row.name)] > 1])
    openings = {each.id: Truncator(each.blurb).chars(OPENING) for each in namesakes}
    alike: Counter[str] = Counter()
    choices = []
    for row in rows:
        name = row.name if row.secrecy == Secrecy.PUBLIC else f"{row.name} (secret)"
        label = f"{name}: {opening}" if (opening := openings.get(row.pk)) else name
        alike[label] += 1
        choices.append((row.pk, f"{label}, {alike[label]}" if alike[label] > 1 else label))
    return choices


def card_of(handout: Handout) -> HandoutCard:
    entry = handout.entry
    return HandoutCard(
        id=handout.pk,
        title=entry.name if entry else handout.title,
        entry=handout.entry_id,
        has_picture=not entry or bool(entry.portrait),
        showing=handout.showing,
        shown_at=handout.shown_at,
    )


def _rows(viewer: Membership) -> QuerySet[Handout]:
    public = Q(entry=None) | Q(entry__secrecy=Secrecy.PUBLIC, entry__deleted_at=None)
    return Handout.objects.filter(public, campaign=viewer.campaign_id).select_related("entry")
