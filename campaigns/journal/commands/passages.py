from campaigns.core.act import command
from campaigns.journal.commands import steps
from campaigns.journal.queries import visible
from campaigns.journal.queries.passages import label_today, text_today
from campaigns.journal.queries.subjects import mentionable, target_of
from campaigns.models.campaign import Membership
from campaigns.models.journal import Entry, Mention, Passage, Secrecy
from characters.models import Character
from heartbreaker.rules.editing import Editing
from heartbreaker.rules.errors import TooLarge
from heartbreaker.rules.text import prose
from heartbreaker.text.mentions import Names

MAX_PASSAGES = 200


@command
def add_passage(
    *, actor: Membership, entry: Entry, text: str, secrecy: Secrecy = Secrecy.PUBLIC
) -> Passage:
    steps.require_writable(actor, entry)
    if visible.passages(actor).filter(entry=entry).count() >= MAX_PASSAGES:
        raise TooLarge("too_many", f"An entry holds at most {MAX_PASSAGES} passages.")
    passage = store_passage(actor, entry, text, steps.allowed_secrecy(actor, secrecy))
    steps.note("written", f"{actor.name} added to “{entry.name}” in the journal.", entry, secrecy)
    return passage


@command
def edit_passage(
    *,
    actor: Membership,
    passage: Passage,
    text: str | None = None,
    base: str | None = None,
    secrecy: Secrecy | None = None,
    settle: str = "",
) -> None:
    steps.require_writable(actor, entry := passage.entry)
    hides = secrecy not in (None, passage.secrecy, Secrecy.PUBLIC)
    if secrecy is not None:
        passage.secrecy = steps.allowed_secrecy(actor, secrecy, passage)
    if text is not None:
        _reword(actor, passage, text, Editing({"text": base}, settle))
    passage.save()
    said = f"{actor.name} edited “{entry.name}” in the journal."
    steps.note("edited", said, entry, passage.secrecy, hides=hides)


@command
def remove_passage(*, actor: Membership, passage: Passage) -> None:
    steps.require_writable(actor, entry := passage.entry)
    steps.require_keeper(actor, passage, "remove a passage")
    passage.delete()
    said = f"{actor.name} removed a passage from “{entry.name}” in the journal."
    steps.note("edited", said, entry, passage.secrecy)


def store_passage(actor: Membership, entry: Entry, text: str, secrecy: Secrecy) -> Passage:
    text = prose(text, "text", required=True)
    passage = entry.passages.create(author=actor, text=text, secrecy=secrecy)
    _link_mentions(actor, passage, kept={})
    return passage


def _reword(actor: Membership, passage: Passage, text: str, edit: Editing) -> None:
    """Mentions that stay in the text keep their meaning, even those hidden from this editor."""
    earlier = list(passage.mentions.select_related("entry", "character"))
    with edit:
        passage.text = edit.text("text", text, text_today(passage.text, earlier), required=True)
    passage.mentions.all().delete()
    _link_mentions(actor, passage, kept={label_today(m): target_of(m) for m in earlier})


def _link_mentions(actor: Membership, passage: Passage, kept: dict[str, Entry | Character]) -> None:
    known = {row.name.lower(): row for row in mentionable(actor)} if "@" in passage.text else {}
    found = {each.label.lower(): each for each in Names(known | kept).find(passage.text)}
    Mention.objects.bulk_create(_mention(passage, f.label, f.target) for f in found.values())


def _mention(passage: Passage, label: str, target: Entry | Character) -> Mention:
    if isinstance(target, Entry):
        return Mention(passage=passage, label=label, entry=target)
    return Mention(passage=passage, label=label, character=target)
