"""From checked rows to the database's own, a short transaction at a time."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from django.db import IntegrityError, transaction

from campaigns.models.event import Event, Involvement
from campaigns.models.portrait import Portrait
from campaigns.portraits.pictures import digest_of
from campaigns.transfer.formats import FileTable, Format, Ids, renumbered
from campaigns.transfer.reading import CheckedFile, Row, inconsistent

BATCH = 500


@dataclass
class Storing:
    """`owners` holds the ids that the file leaves unsaid. `ids` maps its own to the stored ones."""

    format: Format
    contents: CheckedFile
    owners: dict[str, int]
    ids: Ids = field(default_factory=dict)

    def store(self, tables: Iterable[FileTable]) -> None:
        for table in tables:
            try:
                self._insert(table, list(self.contents.tables[table.key].values()))
                self._link_within(table)
            except IntegrityError:
                raise inconsistent(f"Its `{table.key}` repeat or contradict one another.") from None
            if table.model is Portrait:
                _show_portraits(self.ids[Portrait].values())

    def _insert(self, table: FileTable, rows: list[Row]) -> None:
        stored: list[int] = []
        for start in range(0, len(rows), BATCH):
            made = [self._instance(table, row) for row in rows[start : start + BATCH]]
            with transaction.atomic():
                stored += [each.pk for each in table.model._default_manager.bulk_create(made)]
        self.ids[table.model] = dict(zip((row["id"] for row in rows), stored, strict=True))

    def _instance(self, table: FileTable, row: Row) -> Any:
        values: Row = {name: pk for name, pk in self.owners.items() if hasattr(table.model, name)}
        for column in self.format.columns[table.key]:
            value, target = row[column.name], column.target
            values[column.attribute] = self.ids.get(target, {}).get(value) if target else value
        if table.model is Event:
            values["data"] = renumbered(row["data"], self.ids)
        elif table.model is Involvement:
            values["seq"] = self.contents.tables["events"][row["event"]]["seq"]
        return table.model(**values)

    def _link_within(self, table: FileTable) -> None:
        """A reference to a row of the same table has to wait until that row exists."""
        own = self.ids[table.model]
        for column in (c for c in self.format.columns[table.key] if c.target is table.model):
            for number, row in self.contents.tables[table.key].items():
                if row[column.name]:
                    with transaction.atomic():
                        stored = table.model._default_manager.filter(pk=own[number])
                        stored.update(**{column.attribute: own[row[column.name]]})


def _show_portraits(portraits: Iterable[int]) -> None:
    for portrait in Portrait.objects.filter(pk__in=list(portraits)):
        if sitter := portrait.entry or portrait.character:
            sitter.portrait = digest_of(bytes(portrait.image))
            sitter.save(update_fields=["portrait"])
