"""What each `@Name` in a passage means."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from functools import cache, partial
from typing import NamedTuple

from django.db.models import QuerySet

from campaigns.journal.queries.passages import is_renamed, labels_today, relabelled
from campaigns.journal.queries.subjects import by_label
from campaigns.models.authorship import Authorship
from campaigns.models.campaign import Membership
from campaigns.models.journal import Entry, Mention, Passage, PassageVersion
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
    name, earlier = Names({entry.name: entry}), _labels_in(rows)
    outdone, made = [], []
    for passage in rows.prefetch_related("author"):
        if not any(name.find(passage.text)) or not entry.visible_to(passage.author):
            continue
        labels = earlier[passage.pk]
        if any(key_of(each.label) == key_of(entry.name) and each.stands for each in labels):
            continue
        names = Names({**{each.label: each.pk for each in labels}, entry.name: 0})
        meant = {each.target: each.label for each in names.find(passage.text)}
        outdone += [each.pk for each in labels if each.pk not in meant]
        made += [_mention(passage, meant[0], entry)] if 0 in meant else []
    Mention.objects.filter(pk__in=outdone).delete()
    Mention.objects.bulk_create(made)


class _Label(NamedTuple):
    pk: int
    label: str
    stands: bool


def _labels_in(passages: QuerySet[Passage]) -> dict[int, list[_Label]]:
    """A mention `stands` while what it names is not deleted."""
    labels, rows = defaultdict(list), Mention.objects.filter(passage__in=passages)
    deleted = ("entry__deleted_at", "character__deleted_at")
    for passage, pk, label, *gone in rows.values_list("passage", "pk", "label", *deleted):
        labels[passage].append(_Label(pk, label, not any(gone)))
    return labels


def labels_in_versions(
    passages: Collection[Passage], mentions: Mapping[int, list[Mention]]
) -> dict[int, dict[str, str]]:
    """By passage, what each label has become. A longer name that one of its writers knows stays.

    An earlier version has no mentions to shield such a name. All of a passage's wordings are
    treated alike, or one sentence would pass for two, by different writers.
    """
    found = {each.pk: labels_today(each.text, mentions[each.pk]) for each in passages}
    gone = {pk: tuple(key_of(old) for old in its if its[old] != old) for pk, its in found.items()}
    texts = {each.pk: key_of(each.text) for each in passages if gone[each.pk]}
    versions = PassageVersion.objects.filter(passage__in=texts, text__contains="@").order_by()
    written = list(versions.values_list("passage", "writer").distinct())
    writers = Membership.objects.in_bulk({writer for _, writer in written})
    known = {pk: {key_of(name): name for name in by_label(one)} for pk, one in writers.items()}
    longer = cache(lambda writer, olds: [key for key in known[writer] if key.startswith(olds)])
    for pk, writer in written:
        names = (known[writer][k] for k in longer(writer, gone[pk]) if f"@{k}" not in texts[pk])
        found[pk] = {name: name for name in names} | found[pk]
    return found


def forget_old_names(passages: QuerySet[Passage]) -> None:
    """They will stay as they read today. A name that was typed may be a secret."""
    mentions = defaultdict(list)
    for each in Mention.objects.filter(passage__in=passages).prefetch_related("entry", "character"):
        mentions[each.passage_id].append(each)
    renamed = [each for own in mentions.values() for each in own if is_renamed(each)]
    rows = Passage.objects.only("text").in_bulk({each.passage_id for each in renamed})
    labels = labels_in_versions(rows.values(), mentions)
    earlier = list(PassageVersion.objects.filter(passage__in=rows).only("passage", "text"))
    wordings = {pk: [passage.text] for pk, passage in rows.items()}
    for version in earlier:
        wordings[version.passage_id].append(version.text)
    named = {Authorship.name_of(passage): pk for pk, passage in rows.items()}
    campaign = passages.values("entry__campaign")
    for known in Authorship.objects.filter(campaign__in=campaign, row__in=named):
        pk = named[known.row]
        known.follow(wordings[pk], partial(relabelled, labels=labels[pk]))
    for pk, passage in rows.items():
        passage.text = relabelled(passage.text, labels[pk])
    for version in earlier:
        version.text = relabelled(version.text, labels[version.passage_id])
    for each in renamed:
        each.label = labels[each.passage_id][each.label]
    Passage.objects.bulk_update(rows.values(), ["text"], batch_size=200)
    PassageVersion.objects.bulk_update(earlier, ["text"], batch_size=200)
    Mention.objects.bulk_update(renamed, ["label"], batch_size=200)


def _store(passage: Passage, names: Names[Entry | Character]) -> None:
    found = {key_of(each.label): each for each in names.find(passage.text)}
    passage.mentions.all().delete()
    Mention.objects.bulk_create(_mention(passage, f.label, f.target) for f in found.values())


def _mention(passage: Passage, label: str, target: Entry | Character) -> Mention:
    if isinstance(target, Entry):
        return Mention(passage=passage, label=label, entry=target)
    return Mention(passage=passage, label=label, character=target)
