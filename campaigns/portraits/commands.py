"""`image` comes from `make_portrait`, which is slow and so runs before the campaign is locked."""

from campaigns.core.act import command, record
from campaigns.core.control import require_control
from campaigns.journal.commands import steps
from campaigns.models.campaign import Membership
from campaigns.models.journal import Entry
from campaigns.models.portrait import Portrait
from campaigns.portraits.pictures import digest_of
from campaigns.portraits.queries import sitter_field
from characters.emblems import Colour, Emblem
from characters.models import Character


@command
def set_portrait(*, actor: Membership, sitter: Character | Entry, image: bytes | None) -> None:
    """None takes the portrait down."""
    require_painter(actor, sitter)
    Portrait.objects.filter(**sitter_field(sitter)).delete()
    if image:
        Portrait.objects.create(campaign=actor.campaign, image=image, **sitter_field(sitter))
    sitter.portrait = digest_of(image) if image else ""
    sitter.save()
    name = f"“{sitter.name}”" if isinstance(sitter, Entry) else sitter.name
    said = f"{actor.name} {'changed' if image else 'removed'} the portrait of {name}."
    if isinstance(sitter, Entry):
        steps.note("portrayed", said, sitter)
    else:
        record("portrait.changed", said, data={"character": sitter.pk})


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
