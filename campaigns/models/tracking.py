"""Remembers what an act changes, field by field, so that no command needs an undo of its own."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from copy import deepcopy
from dataclasses import dataclass, field
from datetime import date
from typing import Any, Self, TypeVar

from django.apps import apps
from django.db import models
from django.db.models.signals import class_prepared, pre_delete
from django.dispatch import receiver

from campaigns.models.base import InCampaign
from heartbreaker import sql

Values = dict[str, Any]
Change = tuple[str, str, int, Values]
"""What was done ("made", "changed" or "removed"), to which model and row, and the values before."""

Row = TypeVar("Row", bound="Tracked")


@dataclass
class Trail:
    changes: list[Change] = field(default_factory=list)
    characters: set[int] = field(default_factory=set)


_trail: ContextVar[Trail | None] = ContextVar("trail", default=None)


@contextmanager
def tracking(trail: Trail | None) -> Iterator[None]:
    token = _trail.set(trail)
    try:
        yield
    finally:
        _trail.reset(token)


def untracked() -> AbstractContextManager[None]:
    """For what an undo must leave alone, such as the GM's prep."""
    return tracking(None)


def revert(changes: Iterable[Change]) -> None:
    for done, label, pk, before in reversed(list(changes)):
        model = apps.get_model(label)
        values = {name: model._meta.get_field(name).to_python(was) for name, was in before.items()}
        rows = model._base_manager.filter(pk=pk)
        if done == "made":
            rows.delete()
        elif done == "changed":
            rows.update(**values)
        elif model.can_return(values):
            rows.create(pk=pk, **values)


class TrackedRows(models.QuerySet[Row]):
    def update(self, **values: Any) -> int:
        if _trail.get() is not None:
            names = [self.model._meta.get_field(name).attname for name in values]  # type: ignore[union-attr]
            for row in self.all():
                row._note("changed", {name: getattr(row, name) for name in names})
        return super().update(**values)

    def bulk_create(self, objs: Iterable[Row], *args: Any, **kwargs: Any) -> list[Row]:
        rows = super().bulk_create(objs, *args, **kwargs)
        for row in rows:
            row._note("made", {})
        return rows


class Tracked(InCampaign):
    """The state of play. Within a command, a save writes and remembers only what has changed."""

    _stored: Values | None = None

    objects = TrackedRows.as_manager()

    class Meta:
        abstract = True

    def save(self, **options: Any) -> None:
        if _trail.get() is None:
            if names := options.get("update_fields"):
                sql.update(self, *names)
            else:
                super().save(**options)
            self._stored = None
        elif self._state.adding:
            super().save(**options)
            self._note("made", {})
            self._remember()
        else:
            before = self._changed(options.get("update_fields"))
            if before:
                sql.update(self, *before)
                self._note("changed", before)
            self._stored = None

    @classmethod
    def from_db(cls, *args: Any, **kwargs: Any) -> Self:
        row = super().from_db(*args, **kwargs)
        row._remember()
        return row

    def refresh_from_db(self, *args: Any, **kwargs: Any) -> None:
        super().refresh_from_db(*args, **kwargs)
        self._stored = None
        if not args and not kwargs.get("fields"):
            self._remember()

    @classmethod
    def can_return(cls, values: Values) -> bool:
        """Whether undo puts a removed row back. What it pointed to may have been erased since."""
        return True

    def whose(self) -> int | None:
        """The character that a change to this row is a change to."""
        return getattr(self, "character_id", None)

    def _values(self) -> Values:
        names = (f.attname for f in self._meta.concrete_fields if not f.primary_key)
        return {name: self.__dict__[name] for name in names if name in self.__dict__}

    def _remember(self) -> None:
        if _trail.get() is not None:
            self._stored = {
                name: deepcopy(value) if isinstance(value, list | dict) else value
                for name, value in self._values().items()
            }

    def _changed(self, only: Iterable[str] | None) -> Values:
        self._take_new_ids()
        now = self._values()
        stored = self._stored or type(self)._base_manager.values(*now).get(pk=self.pk)
        names = now if only is None else [self._meta.get_field(name).attname for name in only]  # type: ignore[union-attr]
        return {name: stored[name] for name in names if stored[name] != now[name]}

    def _take_new_ids(self) -> None:
        """A related row may have been saved only after it was assigned."""
        for link in (each for each in self._meta.concrete_fields if each.is_relation):
            if self.__dict__.get(link.attname, 0) is None and getattr(self, link.name, None):
                setattr(self, link.name, getattr(self, link.name))

    def _note(self, done: str, before: Values) -> None:
        if trail := _trail.get():
            plain = {k: v.isoformat() if isinstance(v, date) else v for k, v in before.items()}
            trail.changes.append((done, self._meta.label, self.pk, plain))
            if character := self.whose():
                trail.characters.add(character)


def _note_removal(instance: Tracked, **signal: Any) -> None:
    instance._note("removed", instance._stored or instance._values())


@receiver(class_prepared)
def _watch_removals(sender: type[models.Model], **signal: Any) -> None:
    """By signal, which also sees the rows that go with their parent."""
    if issubclass(sender, Tracked):
        pre_delete.connect(_note_removal, sender)
