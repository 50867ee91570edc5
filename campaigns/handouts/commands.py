"""Showing the table something. One handout is on show at a time, and the others are kept."""

from django.db.models import Sum
from django.db.models.functions import Length
from django.utils import timezone

from campaigns.core import access
from campaigns.core.act import command, record
from campaigns.handouts.queries import card_of
from campaigns.journal.commands.entries import edit_entry
from campaigns.journal.commands.steps import require_writable
from campaigns.models.campaign import Membership
from campaigns.models.handout import PICTURE_SIDE, Handout, HandoutPicture
from campaigns.models.journal import Entry, Secrecy
from campaigns.portraits.pictures import make_picture
from heartbreaker.rules.errors import Refusal, TooLarge
from heartbreaker.rules.text import one_line

MAX_PICTURES = 200
MAX_PICTURE_BYTES = 30_000_000
"""All of a campaign's together, so that its export is still small enough to import."""


@command
def show_entry(*, actor: Membership, entry: int, reveal: bool = False) -> Handout:
    """With `reveal`, a secret entry becomes everyone's. Its secret passages never do."""
    _require_gm(actor)
    row = access.get(actor, Entry, entry)
    require_writable(actor, row)
    if row.secrecy != Secrecy.PUBLIC:
        if not reveal:
            detail = "That is a secret entry. To show it, let everyone read it."
            raise Refusal("secret_entry", detail, field="reveal")
        edit_entry(actor=actor, entry=row, secrecy=Secrecy.PUBLIC)
    handout, _ = actor.campaign.handouts.get_or_create(entry=row)
    _put_up(actor, handout)
    return handout


def prepare_picture(actor: Membership, upload: bytes) -> bytes:
    """It is slow, and so runs before the campaign is locked."""
    _require_gm(actor)
    return make_picture(upload, PICTURE_SIDE)


@command
def show_picture(*, actor: Membership, image: bytes, title: str = "") -> Handout:
    """`image` comes from `prepare_picture`."""
    _require_gm(actor)
    title = one_line(title, "title", required=False) or "A picture"
    kept = HandoutPicture.objects.filter(handout__campaign=actor.campaign)
    size = kept.aggregate(size=Sum(Length("image"), default=0))["size"] + len(image)
    if kept.count() >= MAX_PICTURES or size > MAX_PICTURE_BYTES:
        limits = f"{MAX_PICTURES} pictures and {MAX_PICTURE_BYTES // 1_000_000} MB"
        raise TooLarge("too_many", f"A campaign keeps at most {limits}. Remove an old one first.")
    handout = actor.campaign.handouts.create(title=title)
    HandoutPicture.objects.create(handout=handout, image=image)
    _put_up(actor, handout)
    return handout


@command
def switch_handout(*, actor: Membership, handout: Handout, showing: bool) -> None:
    _require_gm(actor)
    if showing:
        _put_up(actor, handout)
    elif handout.showing:
        handout.showing = False
        handout.save()
        record("handout.put_away", f"{actor.name} put a handout away.")


@command
def remove_handout(*, actor: Membership, handout: Handout) -> None:
    """A picture goes for good. An entry stays in the journal."""
    _require_gm(actor)
    record("handout.removed", f"{actor.name} removed a handout.", about=handout, hides=True)
    handout.delete()


def _require_gm(actor: Membership) -> None:
    access.require_gm(actor, "show the table something")


def _put_up(actor: Membership, handout: Handout) -> None:
    actor.campaign.handouts.filter(showing=True).update(showing=False)
    handout.showing, handout.shown_at = True, timezone.now()
    handout.save()
    title = card_of(handout).title
    text = f"{actor.name} showed the table “{title}”."
    record("handout.shown", text, data={"title": title}, about=handout.entry or handout)
