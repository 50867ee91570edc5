"""`image` comes from `make_portrait`, which is slow and so runs before the campaign is locked."""

from campaigns.core.act import command, record
from campaigns.core.control import require_control
from campaigns.journal.commands import steps
from campaigns.journal.queries import visible
from campaigns.models.campaign import Membership
from campaigns.models.journal import Entry, Secrecy
from campaigns.models.portrait import EarlierPortrait, Portrait
from campaigns.portraits.pictures import digest_of
from campaigns.portraits.queries import sitter_field
from characters.emblems import Colour, Emblem
from characters.models import Character
from heartbreaker.rules.errors import Forbidden

EARLIER_EACH = 3
"""For each person who put one up, so that nobody's can crowd out another's."""


@command
def set_portrait(
    *, actor: Membership, sitter: Character | Entry, image: bytes | None, was_readers: str = ""
) -> None:
    """None takes the portrait down. `was_readers` is the entry's secrecy when it was chosen."""
    require_painter(actor, sitter)
    if isinstance(sitter, Entry):
        steps.require_no_more_readers(was_readers, sitter.secrecy)
    if image and digest_of(image) == sitter.portrait:
        return  # Its copies would crowd out the earlier ones.
    _take_down(actor, sitter)
    if image:
        whose = {"campaign": actor.campaign, "put_up_by": actor, **sitter_field(sitter)}
        Portrait.objects.create(image=image, **whose)
    sitter.portrait = digest_of(image) if image else ""
    sitter.save()
    _say(actor, "changed the" if image else "removed the", sitter)


@command
def restore_portrait(*, actor: Membership, earlier: EarlierPortrait, was_readers: str = "") -> None:
    """The one that it replaces is kept in its turn."""
    require_painter(actor, sitter := earlier.sitter)
    earlier.delete()
    set_portrait(actor=actor, sitter=sitter, image=bytes(earlier.image), was_readers=was_readers)
    Portrait.objects.filter(**sitter_field(sitter)).update(put_up_by=earlier.put_up_by)


@command
def erase_earlier_portrait(*, actor: Membership, earlier: EarlierPortrait) -> None:
    require_painter(actor, earlier.sitter)
    if not visible.may_erase(actor, earlier.put_up_by_id):
        raise Forbidden("not_yours", "Only whoever put it up or the GM can erase a portrait.")
    earlier.delete()
    _say(actor, "erased an earlier", earlier.sitter)


@command
def set_emblem(
    *,
    actor: Membership,
    character: Character,
    colour: Colour | None = None,
    emblem: Emblem | None = None,
) -> None:
    """What is left out stays as it is."""
    require_control(actor, character, "change their emblem")
    character.colour, character.emblem = colour or character.colour, emblem or character.emblem
    character.save()
    said = f"{actor.name} changed the emblem of {character.name}."
    record("portrait.changed", said, data={"character": character.pk})


def require_painter(actor: Membership, sitter: Character | Entry) -> None:
    if isinstance(sitter, Entry):
        steps.require_writable(actor, sitter)
    else:
        require_control(actor, sitter, "change the portrait")


def _take_down(actor: Membership, sitter: Character | Entry) -> None:
    if not (portrait := Portrait.objects.filter(**sitter_field(sitter)).first()):
        return
    sitter.earlier_portraits.create(
        campaign=actor.campaign,
        image=portrait.image,
        secrecy=sitter.secrecy if isinstance(sitter, Entry) else Secrecy.PUBLIC,
        put_up_by=portrait.put_up_by,
        taken_down_by=actor,
    )
    portrait.delete()
    theirs = sitter.earlier_portraits.filter(put_up_by=portrait.put_up_by)
    theirs.filter(pk__in=list(theirs.values_list("pk", flat=True)[EARLIER_EACH:])).delete()


def _say(actor: Membership, did: str, sitter: Character | Entry) -> None:
    if isinstance(sitter, Entry):
        steps.note("portrayed", f"{actor.name} {did} portrait of “{sitter.name}”.", sitter)
    else:
        said = f"{actor.name} {did} portrait of {sitter.name}."
        record("portrait.changed", said, data={"character": sitter.pk})
