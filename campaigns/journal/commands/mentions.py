"""What each `@Name` in a passage means."""

import re
from collections.abc import Mapping

from campaigns.journal.queries.subjects import by_label, target_of
from campaigns.models.campaign import Membership
from campaigns.models.journal import Entry, Mention, Passage
from characters.models import Character
from heartbreaker.text.mentions import Names, key_of

Targets = Mapping[str, Entry | Character]


def link_mentions(writer: Membership, passage: Passage, kept: Targets) -> None:
    """Those that are `kept` keep their meaning, even if they are hidden from this writer."""
    known = by_label(writer) if "@" in passage.text else {}
    _store(passage, Names({**known, **kept}))


def link_waiting_mentions(entry: Entry | Character) -> None:
    """Passages that named an entry or a character before it was there for their authors to see."""
    # SQLite knows the case of ASCII letters only, so the rest of the name is matched here.
    start = re.split("[^A-Za-z0-9 ]", entry.name)[0]
    rows = Passage.objects.filter(entry__campaign=entry.campaign_id, text__icontains=f"@{start}")
    name = Names({entry.name: entry})
    for passage in rows.select_related("author"):
        if not any(name.find(passage.text)) or not entry.visible_to(passage.author):
            continue
        earlier = passage.mentions.select_related("entry", "character")
        kept = {each.label: target_of(each) for each in earlier}
        taken = {key_of(label) for label, target in kept.items() if not target.deleted_at}
        if key_of(entry.name) not in taken:
            _store(passage, Names({**kept, entry.name: entry}))


def _store(passage: Passage, names: Names[Entry | Character]) -> None:
    found = {key_of(each.label): each for each in names.find(passage.text)}
    passage.mentions.all().delete()
    Mention.objects.bulk_create(_mention(passage, f.label, f.target) for f in found.values())


def _mention(passage: Passage, label: str, target: Entry | Character) -> Mention:
    if isinstance(target, Entry):
        return Mention(passage=passage, label=label, entry=target)
    return Mention(passage=passage, label=label, character=target)
