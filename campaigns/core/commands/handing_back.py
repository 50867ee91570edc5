"""Words that someone takes away or writes over go back to whoever wrote them.

Each function is a step within the act that loses them.
"""

from collections import defaultdict
from collections.abc import Iterable

from campaigns.core.act import record
from campaigns.core.queries.events import RETURNED
from campaigns.models.authorship import Authorship, by_checksum
from campaigns.models.base import InCampaign
from campaigns.models.campaign import Membership
from campaigns.models.event import Audience, Event


def hand_back(actor: Membership, words: Iterable[tuple[int | None, str]]) -> None:
    """By writer's id. Each line is private, and is not repeated if the words are lost again."""
    lines = [
        (writer, f"{actor.name} changed or removed what you wrote. It said: {text}")
        for writer, text in words
        if writer and writer != actor.pk  # The computer’s id is 0, and it has no log.
    ]
    writers, texts = {writer for writer, _ in lines}, {text for _, text in lines}
    earlier = actor.campaign.events.filter(kind=RETURNED, actor__in=writers, text__in=texts)
    told = set(earlier.values_list("actor", "text"))
    for writer, text in (line for line in dict.fromkeys(lines) if line not in told):
        line = record(RETURNED, text, data={"member": actor.pk}, audience=Audience.ACTOR)
        line.actor_id = writer


def keep_undone(actor: Membership, was: Iterable[str], now: Iterable[str]) -> None:
    """There is no redo, and an edit may be undone for a slip beside what was written."""
    after = by_checksum(now)
    if lost := "\n".join(each for key, each in by_checksum(was).items() if key not in after):
        text = f"You undid what you wrote. It said: {lost}"
        record(RETURNED, text, data={"member": actor.pk}, audience=Audience.ACTOR)


def rewrite(
    actor: Membership,
    row: InCampaign,
    was: Iterable[str],
    now: Iterable[str],
    first_writer: int | None = None,
) -> None:
    """The row's texts, before and after. New sentences are the actor's, and lost ones go back.

    One that nobody is known to have written is the `first_writer`'s, or else was drafted.
    """
    before, after = by_checksum(was), by_checksum(now)
    if before.keys() == after.keys():
        return
    known, lost = Authorship.of(actor.campaign_id, row), defaultdict(list)
    for checksum, sentence in before.items():
        if checksum not in after:
            lost[writer := known.writers.pop(checksum, first_writer)].append(sentence)
            if writer == actor.pk and first_writer not in (None, writer):
                known.writers[checksum] = writer  # Their undo may bring it back.
    known.writers |= dict.fromkeys(after.keys() - before.keys(), actor.pk)
    if known.pk or known.writers:
        known.save()
    hand_back(actor, ((writer, "\n".join(theirs)) for writer, theirs in lost.items()))


def credit(writer: Membership, row: InCampaign, text: str) -> None:
    """Before a row passes from its first writer to someone else, or the proof of it is erased."""
    Authorship.credit_all(writer.campaign_id, [(row, writer.pk, text)])


def put_by(row: InCampaign, removal: Event) -> None:
    """Its writers wait with the line that keeps its words."""
    known = Authorship.of(removal.campaign_id, row)
    Authorship.objects.filter(pk=known.pk).update(row=f"removal {removal.seq}")


def take_up(row: InCampaign, removal: Event) -> None:
    """Whoever brings the words back in a new row did not write them."""
    known = Authorship.of(removal.campaign_id, row)
    noted = Authorship.objects.filter(campaign=removal.campaign_id)
    noted.filter(row=known.row).delete()
    noted.filter(row=f"removal {removal.seq}").update(row=known.row)
