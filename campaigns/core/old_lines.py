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
    # Hiding a scene took its reveals from the table, so it was last hidden before the first left.
    reveals = old.filter(kind="scene.revealed", audience=Audience.TABLE).reverse()
    in_sight_from = {_id(line, "scene"): line.seq for line in reveals}

    def about_scene(line: Any, pk: int | None) -> tuple[Any, Readers]:
        line.about, line.meant_for, line.data = "scene", Audience.TABLE, line.data | {"scene": pk}
        if pk not in scenes:
            return line, GONE
        if line.seq < in_sight_from.get(pk, 0):
            line.audience = Audience.GM
        return line, Readers(scenes[pk].title, table=scenes[pk].revealed)

    shown = {}
    for line in old.filter(kind__in=["scene.revealed", "prep.changed"]):
        if line.kind == "scene.revealed" and (found := _REVEALED.search(line.text)):
            by_title[line.story_id, found[1]] = _id(line, "scene")
        elif line.audience != Audience.TABLE or not (found := _OF_A_SCENE.search(line.text)):
            continue
        pk = shown[line.story_id, found[1]] = by_title.get((line.story_id, found[1]))
        yield about_scene(line, pk)
    for line, pk in _unfought_openings(rows_of, old, shown):
        _, readers = about_scene(line, pk)
        if readers.audience_for(line) != Audience.TABLE:
            rows_of("Conflict").filter(pk=line.conflict_id).update(title="", stakes="")
        yield line, readers
        for undoing in old.filter(kind="undo", data__undid=line.seq):
            undoing.audience = line.audience
            yield about_scene(undoing, pk)


def _unfought_openings(
    rows_of: Rows, old: Any, shown: dict[tuple[int, str], int | None]
) -> Iterator[tuple[Any, int | None]]:
    """Of conflicts that took a `shown` scene's title. One that is still open only notes which."""
    unfought = Q(undone=True) | Q(conflict__status__in=["open", "void"])
    lines = old.filter(unfought, kind="conflict.opened").select_related("conflict")
    for line in lines if shown else ():
        if (title := (line.story_id, str(line.data.get("title")))) not in shown:
            continue
        if not line.undone and line.conflict.status == "open":
            rows_of("Event").filter(pk=line.pk).update(data=line.data | {"scene": shown[title]})
        else:
            yield line, shown[title]


def _entry_lines(rows_of: Rows, campaign: int, old: Any) -> Iterator[tuple[Any, Readers]]:
    """An export gives no id for an entry that was erased, so all of those count as one."""
    rows = rows_of("Entry").filter(campaign=campaign)
    members = rows_of("Membership").filter(campaign=campaign)
    roles, stood_down = dict(members.values_list("pk", "role")), _stood_down(old)
    lines = list(old.filter(kind__startswith="journal."))
    deleted, by_gm = {}, {}
    for line in (line for line in lines if line.kind == "journal.deleted"):
        deleted[pk := _id(line, "entry")] = line.seq
        if roles.get(line.actor_id) == "gm" or stood_down.get(line.actor_id, 0) > line.seq:
            by_gm[pk] = line.seq
    shared = rows.exclude(deleted_at=None).exclude(secrecy="own")
    shared.filter(pk__in=[pk for pk in by_gm if by_gm[pk] == deleted[pk]]).update(
        deleted_by_gm=True
    )
    entries = {row.pk: _entry_readers(row, roles) for row in rows} if lines else {}
    for line in lines:
        whole = line.kind in _OF_A_WHOLE_ENTRY or " wrote “" in line.text
        line.about, line.meant_for = "entry", Audience.TABLE if whole else line.audience
        pk = _id(line, "entry")
        if line.audience == Audience.TABLE and line.seq <= by_gm.get(pk, 0):
            line.audience = Audience.GM
        yield line, entries.get(pk, Readers(table=True, members=roles))


def _stood_down(old: Any) -> dict[int | None, int]:
    """By member, the `seq` of the latest change of roles that they made or were demoted by."""
    until = {}
    for line in old.filter(kind="member.role"):
        until[line.actor_id] = line.seq
        if line.text.endswith(" a player."):
            until[_id(line, "member")] = line.seq
    return until


def _entry_readers(entry: Any, roles: dict[int, str]) -> Readers:
    if entry.secrecy == "own":
        return Readers(entry.name, gms=False, members={entry.author_id})
    table = entry.secrecy == "public" and not entry.deleted_by_gm
    members = {pk for pk, role in roles.items() if table or role == "gm"}
    return Readers(entry.name, table=table, members=members)


def _id(line: Any, key: str) -> int | None:
    pk = line.data.get(key)
    return pk if isinstance(pk, int) else None
