"""Lines that 1.0.0 wrote do not say what they are about. This finds out, and mends their audience.

A migration calls it as well as the import, so it uses no model's methods.
"""

import re
from collections.abc import Callable, Iterator
from typing import Any

from django.apps.registry import Apps
from django.db import DEFAULT_DB_ALIAS
from django.db.models import Q

from campaigns.core.hiding import GONE, Readers
from campaigns.models.event import Audience

BATCH = 200

_OF_A_SCENE = re.compile(r" (?:revised the scene|wove encounters into|removed the scene) “(.*)”\.$")
_REVEALED = re.compile(r" revealed the scene “(.*)”\.$")
# Any other line of the journal may have been secret for the sake of a passage.
_OF_A_WHOLE_ENTRY = ("journal.deleted", "journal.restored")


Rows = Callable[[str], Any]


def mend_old_lines(apps: Apps, campaign: int, database: str = DEFAULT_DB_ALIAS) -> None:
    def rows_of(model: str) -> Any:
        return apps.get_model("campaigns", model)._base_manager.using(database)

    events = rows_of("Event")
    old = events.filter(campaign=campaign, about="").defer("changes").order_by("seq")
    mended = [*_scene_lines(rows_of, campaign, old), *_entry_lines(rows_of, campaign, old)]
    for line, readers in mended:
        line.audience = readers.audience_for(line)
    for start in range(0, len(mended), BATCH):
        batch = [line for line, _ in mended[start : start + BATCH]]
        events.bulk_update(batch, ["audience", "about", "meant_for", "data"])


def _scene_lines(rows_of: Rows, campaign: int, old: Any) -> Iterator[tuple[Any, Readers]]:
    """A scene is known by its title. A line whose scene cannot be told is left to the GM."""
    rows = rows_of("Scene").filter(story__campaign=campaign)
    scenes = {row.pk: row for row in rows.order_by("revealed")}
    by_title = {(row.story_id, row.title): pk for pk, row in scenes.items()}
    shown = {}
    for line in old.filter(kind__in=["scene.revealed", "prep.changed"]):
        if line.kind == "scene.revealed" and (found := _REVEALED.search(line.text)):
            by_title[line.story_id, found[1]] = _id(line, "scene")
        elif line.audience != Audience.TABLE or not (found := _OF_A_SCENE.search(line.text)):
            continue
        pk = shown[line.story_id, found[1]] = by_title.get((line.story_id, found[1]))
        yield _about_scene(line, pk, scenes)
    if shown:
        yield from _opening_lines(rows_of, old, shown, scenes)


def _opening_lines(
    rows_of: Rows, old: Any, shown: dict[tuple[int, str], int | None], scenes: dict[int, Any]
) -> Iterator[tuple[Any, Readers]]:
    """Of conflicts that took a `shown` scene's title and were not fought, and of their undoing."""
    unfought = Q(undone=True) | Q(conflict__status__in=["open", "void"])
    for line in old.filter(unfought, kind="conflict.opened").select_related("conflict"):
        if (title := (line.story_id, str(line.data.get("title")))) not in shown:
            continue
        pk = shown[title]
        if not line.undone and line.conflict.status == "open":
            rows_of("Event").filter(pk=line.pk).update(data=line.data | {"scene": pk})
            continue
        if pk not in scenes or not scenes[pk].revealed:
            rows_of("Conflict").filter(pk=line.conflict_id).update(title="", stakes="")
        for each in (line, *old.filter(kind="undo", data__undid=line.seq)):
            yield _about_scene(each, pk, scenes)


def _about_scene(line: Any, pk: int | None, scenes: dict[Any, Any]) -> tuple[Any, Readers]:
    line.about, line.meant_for, line.data = "scene", Audience.TABLE, line.data | {"scene": pk}
    scene = scenes.get(pk)
    return line, Readers(scene.title, table=scene.revealed) if scene else GONE


def _entry_lines(rows_of: Rows, campaign: int, old: Any) -> Iterator[tuple[Any, Readers]]:
    rows = rows_of("Entry").filter(campaign=campaign)
    members = rows_of("Membership").filter(campaign=campaign)
    roles = dict(members.values_list("pk", "role"))
    lines = list(old.filter(kind__startswith="journal."))
    deleters = {_id(e, "entry"): e.actor_id for e in lines if e.kind == "journal.deleted"}
    by_gm = [pk for pk, deleter in deleters.items() if roles.get(deleter) == "gm"]
    shared = rows.exclude(deleted_at=None).exclude(secrecy="own")
    shared.filter(pk__in=by_gm).update(deleted_by_gm=True)
    entries = {row.pk: _entry_readers(row, roles) for row in rows} if lines else {}
    for line in lines:
        whole = line.kind in _OF_A_WHOLE_ENTRY or " wrote “" in line.text
        line.about, line.meant_for = "entry", Audience.TABLE if whole else line.audience
        # One that has been erased keeps the readers that it had, unless the GM deleted it.
        pk = _id(line, "entry")
        yield line, entries.get(pk, Readers(table=not pk or pk not in by_gm, members=roles))


def _entry_readers(entry: Any, roles: dict[int, str]) -> Readers:
    if entry.secrecy == "own":
        return Readers(entry.name, gms=False, members={entry.author_id})
    table = entry.secrecy == "public" and not entry.deleted_by_gm
    members = {pk for pk, role in roles.items() if table or role == "gm"}
    return Readers(entry.name, table=table, members=members)


def _id(line: Any, key: str) -> int | None:
    pk = line.data.get(key)
    return pk if isinstance(pk, int) else None
