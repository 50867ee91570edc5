"""A file becomes a campaign, or a character in one: whole, or not at all."""

from typing import Any

from django.db import IntegrityError, transaction

from campaigns.commands.act import command, record
from campaigns.commands.campaigns import found_campaign
from campaigns.commands.heel.storing import deal_missing_notes
from campaigns.commands.story.plans import follow_sheets
from campaigns.models.campaign import Campaign, Membership, Role
from campaigns.models.event import Event, Involvement
from campaigns.models.portrait import Portrait
from campaigns.pictures import digest_of
from campaigns.queries.access import require_player
from campaigns.transfer import consistency
from campaigns.transfer.columns import Column
from campaigns.transfer.formats import CAMPAIGN, CHARACTER, Format, Ids, Table, renumbered
from campaigns.transfer.reading import Contents, Row, inconsistent, read
from characters.commands.creation import require_room
from characters.models import Character
from heartbreaker.accounts.models import User

BATCH = 500


def import_campaign(*, user: User, upload: bytes) -> Membership:
    """The importer takes the exporter's place, as GM. The others wait for their re-entry links.

    The log is the one that was exported, with nothing added.
    """
    contents = read(upload, CAMPAIGN)
    with transaction.atomic():
        founder = found_campaign(user, contents.root["name"])
        campaign = founder.campaign
        founder.delete()
        ids = _store(CAMPAIGN, contents, campaign_id=campaign.pk)
        Campaign.objects.filter(pk=campaign.pk).update(**contents.root, seq=_last_seq(contents))
        campaign.refresh_from_db()
        consistency.check_campaign(campaign)
        deal_missing_notes(campaign)
        follow_sheets(campaign)
        gm = campaign.members.filter(pk=ids[Membership][contents.exported_by or 0])
        gm.update(user=user, role=Role.GM, removed=False)
        return gm.get()


@command
def import_character(*, actor: Membership, upload: bytes) -> Character:
    require_player(actor, "bring a character")
    require_room(actor)
    contents = read(upload, CHARACTER)
    character = Character.objects.create(campaign=actor.campaign, owner=actor, **contents.root)
    _store(CHARACTER, contents, campaign_id=actor.campaign_id, character_id=character.pk)
    consistency.check_characters(Character.objects.filter(pk=character.pk))
    character.refresh_from_db()
    said = f"{character.name} arrived from another campaign, played by {actor.name}."
    record("character.created", said, characters=[character], data={"character": character.pk})
    return character


def _last_seq(contents: Contents) -> int:
    placed = [*contents.tables["events"].values(), *contents.tables["recollections"].values()]
    return max((int(row["seq"]) for row in placed), default=0)


def _store(format: Format, contents: Contents, **owners: int) -> Ids:
    ids: Ids = {}
    for table in format.tables:
        rows, columns = contents.tables[table.key], format.columns[table.key]
        given = {name: pk for name, pk in owners.items() if hasattr(table.model, name)}
        made = [table.model(**given, **_values(row, columns, ids)) for row in rows.values()]
        _fill_in(made, rows, contents, ids)
        try:
            with transaction.atomic():
                table.model._default_manager.bulk_create(made, batch_size=BATCH)
                ids[table.model] = dict(zip(rows, (row.pk for row in made), strict=True))
                _link_within(table, rows, columns, ids)
        except IntegrityError:
            raise inconsistent(f"Its `{table.key}` repeat or contradict one another.") from None
    _show_portraits(ids[Portrait].values())
    return ids


def _values(row: Row, columns: list[Column], ids: Ids) -> dict[str, Any]:
    return {
        column.attribute: ids.get(column.target, {}).get(row[column.name])
        if column.target
        else row[column.name]
        for column in columns
    }


def _fill_in(made: list[Any], rows: dict[int, Row], contents: Contents, ids: Ids) -> None:
    for instance, row in zip(made, rows.values(), strict=True):
        if isinstance(instance, Event):
            instance.data = renumbered(instance.data, ids)
        elif isinstance(instance, Involvement):
            instance.seq = contents.tables["events"][row["event"]]["seq"]


def _link_within(table: Table, rows: dict[int, Row], columns: list[Column], ids: Ids) -> None:
    """A reference to a row of the same table has to wait until that row exists."""
    own = ids[table.model]
    for column in (column for column in columns if column.target is table.model):
        for number, row in rows.items():
            if row[column.name]:
                stored = table.model._default_manager.filter(pk=own[number])
                stored.update(**{column.attribute: own[row[column.name]]})


def _show_portraits(portraits: Any) -> None:
    for portrait in Portrait.objects.filter(pk__in=list(portraits)):
        if sitter := portrait.entry or portrait.character:
            sitter.portrait = digest_of(bytes(portrait.image))
            sitter.save(update_fields=["portrait"])
