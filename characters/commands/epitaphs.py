"""Steps that keep the log and the chronicle to the epitaph that a character has now."""

from django.db.models import QuerySet

from campaigns.models.campaign import Membership
from campaigns.models.event import Event
from characters.models import Character

KINDS = WRITTEN, WITHDRAWN = "character.remembered", "character.unremembered"


def sentence(writer: Membership, character: Character) -> str:
    if not character.epitaph:
        return f"{writer.name} removed {character.name}’s epitaph."
    return f"{writer.name} wrote of {character.name}: “{character.epitaph}”"


def last_writer(character: Character) -> int:
    line = _standing(character)
    return (line and line.actor_id) or character.owner_id


def withdraw(character: Character, among: QuerySet[Event] | None = None) -> bool:
    """They leave the log and the chronicle, as a line of the feed does. True if there were any."""
    lines = _lines(character) if among is None else among
    written = lines.filter(kind=WRITTEN)
    seqs = list(written.values_list("seq", flat=True))
    undos = lines.filter(kind="undo", data__undid__in=seqs)
    undos.update(text=f"A change to the epitaph of {character.name} was undone.")
    text = f"An epitaph for {character.name} that was later changed."
    return bool(written.update(kind=WITHDRAWN, text=text, data={"character": character.pk}))


def tell_again(character: Character) -> None:
    """The one that an undo has brought back was withdrawn when it was reworded."""
    if character.epitaph and (line := _standing(character)) and line.actor:
        line.kind, line.text = WRITTEN, sentence(line.actor, character)
        line.data["epitaph"] = character.epitaph
        line.save(update_fields=["kind", "text", "data"])


def _standing(character: Character) -> Event | None:
    return _lines(character).filter(kind__in=KINDS, undone=False).order_by("seq").last()


def _lines(character: Character) -> QuerySet[Event]:
    return Event.objects.filter(involved__character=character)
