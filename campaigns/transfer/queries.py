"""A campaign or a character as a file: what its viewer may see, and no way into any account."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict
from operator import attrgetter
from typing import Any

from django.core.exceptions import ObjectDoesNotExist
from django.db import transaction
from django.utils import timezone

from campaigns.core.access import require_own_view
from campaigns.core.queries.events import events
from campaigns.feed.queries.lines import WHISPERS
from campaigns.journal.queries.passages import labels_today, relabelled
from campaigns.models.authorship import Authorship
from campaigns.models.campaign import Campaign, Membership
from campaigns.models.conflict import Conflict
from campaigns.models.event import Event, Involvement
from campaigns.models.journal import Entry, Mention, Passage, Secrecy
from campaigns.models.message import Message
from campaigns.models.portrait import Portrait
from campaigns.models.story import Encounter, Scene
from campaigns.transfer import credits
from campaigns.transfer.columns import Column
from campaigns.transfer.formats import (
    CAMPAIGN,
    CHARACTER,
    LOG,
    VERSION,
    Document,
    Format,
    Ids,
    renumbered,
)
from characters.models import Character
from characters.queries.party import notes_for
from characters.queries.values import sheet_of

PREP = {
    Scene: (
        *("position", "beat", "prompt", "drafted", "spot_number", "clue_number", "typed"),
        *Scene.SECRET,
    ),
    Encounter: ("place", "prompt", "passed", "drafted_text", "drafted_stones"),
    Conflict: ("scene",),
}
UNREVEALED = ("title", "notes", "stones")

Rows = dict[type[Any], dict[int, Any]]


def export_campaign(viewer: Membership, *, private_notes: bool = False) -> Document:
    """With `private_notes` it holds those alone, and fits an upload though the whole does not."""
    require_own_view(viewer)
    campaign, shown = _at_one_moment(viewer)
    if private_notes:
        shown = _only_private_notes(shown)
    else:
        _add_log(viewer, campaign, shown)
    document = _document(CAMPAIGN, campaign, shown)
    if not private_notes and (noted := list(credits.written(campaign, shown))):
        document["credits"] = noted
    return {**document, "exported_by": list(shown[Membership]).index(viewer.pk) + 1}


def export_character(viewer: Membership, character: Character) -> Document:
    with transaction.atomic():
        _held_still(viewer)
        character = Character.objects.get(pk=character.pk)
        character.notes = notes_for(viewer, character)
        models: list[Any] = [table.model for table in CHARACTER.tables]
        rows = {model: model.objects.filter(character=character) for model in models}
        shown: Rows = {model: _by_id(found.order_by("pk")) for model, found in rows.items()}
        named = [asdict(each) for each in sheet_of(character).used_categories]
    return {**_document(CHARACTER, character, shown), "categories": named}


def _at_one_moment(viewer: Membership) -> tuple[Campaign, Rows]:
    """Play waits for the reading only if it has spoilt two already."""
    stored = Campaign.objects.filter(pk=viewer.campaign_id)
    for _ in range(2):
        campaign = stored.get()
        with suppress(ObjectDoesNotExist):
            shown = _state(viewer, campaign)
            if stored.filter(seq=campaign.seq).exists():
                return campaign, shown
    with transaction.atomic():
        campaign = _held_still(viewer)
        return campaign, _state(viewer, campaign)


def _state(viewer: Membership, campaign: Campaign) -> Rows:
    shown: Rows = {}
    for table in (table for table in CAMPAIGN.tables if table not in LOG):
        rows = table.model._default_manager.filter(**{table.model.CAMPAIGN: campaign})
        shown[table.model] = _seen(viewer, rows.order_by("pk"), CAMPAIGN.columns[table.key], shown)
    for character in shown[Character].values():
        character.notes = notes_for(viewer, character)
    if not viewer.is_gm:
        _as_they_read(viewer, shown[Mention].values())
    _keep_for_the_gm(campaign, shown[Passage].values())
    return shown


def _only_private_notes(shown: Rows) -> Rows:
    own = {pk for pk, entry in shown[Entry].items() if entry.secrecy == Secrecy.OWN}
    notes = [p for p in shown[Passage].values() if p.entry_id in own or p.secrecy == Secrecy.OWN]
    passages = _by_id(notes)
    mentions = [row for row in shown[Mention].values() if row.passage_id in passages]
    entries = own | {row.entry_id for row in (*notes, *mentions)}
    characters = {row.character_id for row in mentions}
    return {table.model: {} for table in CAMPAIGN.tables} | {
        Membership: shown[Membership],
        Character: _by_id(row for row in shown[Character].values() if row.pk in characters),
        Entry: _by_id(row for row in shown[Entry].values() if row.pk in entries),
        Passage: passages,
        Mention: _by_id(mentions),
        Portrait: _by_id(row for row in shown[Portrait].values() if row.entry_id in own),
    }


def _keep_for_the_gm(campaign: Campaign, passages: Iterable[Passage]) -> None:
    """A file cannot say that a GM wrote in a removed passage, once their version is erased."""
    for row in (each for each in passages if each.removed_at and each.secrecy == Secrecy.PUBLIC):
        if Authorship.of(campaign.pk, row).names_a_gm:
            row.secrecy = Secrecy.GM


def _as_they_read(viewer: Membership, mentions: Iterable[Mention]) -> None:
    """Others' passages name things as the pages do, since a former name may be a secret."""
    by_passage = defaultdict(list)
    for mention in (each for each in mentions if each.passage.author_id != viewer.pk):
        by_passage[mention.passage].append(mention)
    for passage, its_own in by_passage.items():
        labels = labels_today(passage.text, its_own)
        passage.text = relabelled(passage.text, labels)
        for mention in its_own:
            mention.label = labels[mention.label]


def _held_still(viewer: Membership) -> Campaign:
    return Campaign.objects.select_for_update(no_key=True).get(pk=viewer.campaign_id)


def _by_id(rows: Iterable[Any]) -> dict[int, Any]:
    return {row.pk: row for row in rows}


def _seen(viewer: Membership, rows: Any, columns: list[Column], shown: Rows) -> dict[int, Any]:
    if rows.model is Membership:  # Those who have left still have their names in the log.
        return _by_id(rows)
    links = [column for column in columns if column.target in shown]
    seen = [row for row in rows if _linked(row, links, shown) and row.visible_to(viewer)]
    return _by_id(seen if viewer.is_gm else map(_without_prep, seen))


def _linked(row: Any, links: list[Column], shown: Rows) -> bool:
    """Whatever is part of a hidden row is hidden too. Attaching the others saves their queries."""
    for column in links:
        assert column.target
        if target := shown[column.target].get(getattr(row, column.attribute)):
            setattr(row, column.name, target)
        elif not column.nullable:
            return False
    return True


def _without_prep(row: Any) -> Any:
    unrevealed = UNREVEALED if isinstance(row, Encounter) and not row.revealed else ()
    for name in (*PREP.get(type(row), ()), *unrevealed):
        setattr(row, name, row._meta.get_field(name).get_default())
    return row


def _add_log(viewer: Membership, campaign: Campaign, shown: Rows) -> None:
    """A whisper brings each party's line, which has none of its words, or they would lose it."""
    whispers = campaign.events.filter(kind__in=WHISPERS).defer("changes")
    theirs = [line for line in whispers if _is_of(line, shown[Message])]
    log = [*events(viewer).filter(seq__lte=campaign.seq), *theirs]
    shown[Event] = _by_id(sorted(log, key=attrgetter("seq")))
    involved = Involvement.objects.filter(character__campaign=campaign).order_by("seq", "character")
    shown[Involvement] = _by_id(row for row in involved if row.event_id in shown[Event])


def _is_of(line: Event, messages: dict[int, Message]) -> bool:
    return isinstance(pk := line.data.get("message"), int) and pk in messages


def _document(format: Format, root: Any, shown: Rows) -> Document:
    """Rows are numbered afresh, so that a gap cannot tell of a hidden one."""
    ids = {model: {pk: n for n, pk in enumerate(rows, 1)} for model, rows in shown.items()}
    document: Document = {
        "format": format.name,
        "version": VERSION,
        "exported_at": timezone.now().isoformat(),
        format.root.key: _written(root, format.columns[format.root.key], ids),
    }
    for table in format.tables:
        rows = enumerate(shown[table.model].values(), 1)
        columns = format.columns[table.key]
        document[table.key] = [{"id": n, **_written(row, columns, ids)} for n, row in rows]
    return document


def _written(row: Any, columns: list[Column], ids: Ids) -> dict[str, Any]:
    values = ((column, getattr(row, column.attribute)) for column in columns)
    written = {
        c.name: ids[c.target].get(value) if c.target else c.write(value) for c, value in values
    }
    return {**written, "data": renumbered(row.data, ids)} if isinstance(row, Event) else written
