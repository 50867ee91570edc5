"""What the two kinds of file hold. A table comes after those that it refers to.

Every field of a model is written unless it is skipped here, and a test compares the result with
the published schema. When that changes after a release, raise `VERSION` and add to `UPGRADES`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from campaigns.models import conflict, heel, journal, plot, prep, session, story
from campaigns.models.base import InCampaign
from campaigns.models.campaign import Campaign, Membership
from campaigns.models.chronicle import Occasion, Recollection
from campaigns.models.clock import Clock
from campaigns.models.event import Event, Involvement
from campaigns.models.handout import Handout, HandoutPicture
from campaigns.models.message import Hearer, Message
from campaigns.models.portrait import Portrait
from campaigns.transfer.columns import ID, Column, Kind, column, number, one_of, text
from campaigns.transfer.values import CATEGORY, DATA, HANDOUT, OPTIONS, PICTURE, RATINGS, SHEET
from characters import emblems
from characters.models import Character, Item, LedgerLine, Trait
from heartbreaker.rules.heel.table import EPISODES, ROLES, SLIPS, TOKENS
from heartbreaker.rules.heel.telling import PARTS
from heartbreaker.rules.prep.drafting import Beat
from heartbreaker.rules.prep.kinds import Danger, StoryKind
from heartbreaker.rules.prep.prompts import Slant
from heartbreaker.rules.ratings import Token
from heartbreaker.rules.sheet import Tag
from heartbreaker.rules.text import MAX_LINE
from heartbreaker.rules.validation import MAX_BOXES, MAX_RATINGS

VERSION = 2

Document = dict[str, Any]


@dataclass(frozen=True)
class FileTable:
    """A file of version 1 lacks a table that is `new`, and a table's `new_columns`."""

    key: str
    model: type[InCampaign]
    kinds: Mapping[str, Kind] = field(default_factory=dict)
    skipped: tuple[str, ...] = ()
    new: bool = False
    new_columns: tuple[str, ...] = ()


@dataclass(frozen=True)
class Format:
    """`root` has one row, to which all the others belong without saying so."""

    name: str
    root: FileTable
    tables: tuple[FileTable, ...]

    @cached_property
    def columns(self) -> dict[str, list[Column]]:
        known = {None, *(table.model for table in self.tables)}
        return {
            table.key: [
                column(field, table.kinds.get(field.name))
                for field in table.model._meta.concrete_fields
                if not field.primary_key
                and field.name not in table.skipped
                and field.related_model in known
            ]
            for table in (self.root, *self.tables)
        }


NONE = [""]
NAME, SLIP = text(MAX_LINE, least=1), number(min(SLIPS), max(SLIPS))
RULES = {"ruleset": OPTIONS}
TRAIT = {
    "category": CATEGORY,
    "tag": one_of(Tag, NONE),
    "name": NAME,
    "boxes": number(1, MAX_BOXES),
}

# A portrait's digest follows from its picture.
CHARACTERS = FileTable(
    "characters",
    Character,
    {"ratings": RATINGS, "first_sheet": SHEET, "first_ruleset": OPTIONS},
    skipped=("portrait",),
    new_columns=("first_ruleset", "colour", "emblem"),
)
SHEETS = (FileTable("items", Item), FileTable("traits", Trait, TRAIT))
LEDGER = FileTable("ledger", LedgerLine)
PORTRAITS = FileTable("portraits", Portrait, {"image": PICTURE}, new_columns=("put_up_by",))

STORIES = (
    FileTable(
        "stories",
        story.Story,
        {**RULES, "title": NAME, "danger": one_of(Danger)},
        new_columns=("gm", "danger"),
    ),
    FileTable("participants", story.Participant, {"sheet": SHEET}),
    FileTable(
        "scenes",
        story.Scene,
        {"beat": one_of(Beat, NONE)},
        new_columns=(
            *("spot", "foe", "stakes", *story.Scene.SECRET),
            *("spot_number", "clue_number", "typed"),
        ),
    ),
    FileTable("encounters", story.Encounter, TRAIT),
    FileTable("allotments", prep.Allotment),
    FileTable("prompts", prep.OwnPrompt, {"category": CATEGORY, "slant": one_of(Slant)}),
)
SESSIONS = (
    FileTable("sessions", session.Session, RULES),
    FileTable("seats", session.Seat, {"role": one_of(ROLES, NONE)}),
    FileTable(
        "holdings",
        session.Holding,
        {"kind": one_of(Token, [heel.TOKEN]), "count": number(most=MAX_RATINGS)},
    ),
    FileTable("conflicts", conflict.Conflict, new_columns=("foe",)),
    FileTable("conflict_encounters", conflict.EncounterLink),
    FileTable("contests", conflict.Contest),
    FileTable("dice", conflict.RolledDie, {"face": number(1, 6)}),
    FileTable("casts", conflict.Cast),
)
HEEL = (
    FileTable(
        "games",
        heel.Heel,
        {"conceded": one_of(ROLES, NONE), "strikes": number(most=TOKENS)},
        new_columns=("hero_told_for", "villain_told_for"),
    ),
    FileTable("slips", heel.Slip, {"number": SLIP}),
    FileTable("notes", heel.Note, {"slip": SLIP}),
    FileTable(
        "episodes", heel.Episode, {"number": number(1, EPISODES), "first": SLIP, "second": SLIP}
    ),
    FileTable("captions", heel.Caption, {"part": one_of(PARTS)}),
)
MEMORY = (
    FileTable(
        "entries",
        journal.Entry,
        {"name": NAME},
        skipped=("portrait",),
        new_columns=("deleted_by_gm",),
    ),
    FileTable("passages", journal.Passage, new_columns=("edited_by", "edited_at", "removed_at")),
    FileTable("passage_versions", journal.PassageVersion, new=True),
    FileTable("mentions", journal.Mention, {"label": NAME}),
    FileTable("trait_links", journal.TraitLink),
    PORTRAITS,
    FileTable(
        "recollections",
        Recollection,
        {"occasion": one_of(Occasion, NONE)},
        new_columns=("conflict", "occasion"),
    ),
)
FEED = (
    FileTable("messages", Message, new=True),
    FileTable("hearers", Hearer, new=True),
    FileTable("clocks", Clock, {"name": NAME, "size": number(2, 12)}, new=True),
    FileTable("handouts", Handout, new=True),
    FileTable("handout_pictures", HandoutPicture, {"image": HANDOUT}, new=True),
)
PLOTS = FileTable(
    "plots", plot.Plot, {"kind": one_of(StoryKind), "danger": one_of(Danger, NONE)}, new=True
)
# Undo works on the rows of one database, so it does not travel.
LOG = (
    FileTable(
        "events",
        Event,
        {"data": DATA},
        skipped=("undo", "changes"),
        new_columns=("about", "meant_for"),
    ),
    FileTable("involvements", Involvement, skipped=("seq",)),
)

CAMPAIGN = Format(
    "heartbreaker-campaign",
    FileTable(
        "campaign",
        Campaign,
        {**RULES, "name": NAME},
        ("seq", "standalone", "deleted_at"),
        new_columns=("next_evening",),
    ),
    (
        FileTable("members", Membership, {"name": NAME}),
        CHARACTERS,
        *SHEETS,
        *STORIES,
        LEDGER,
        *SESSIONS,
        *HEEL,
        *MEMORY,
        PLOTS,
        *FEED,
        *LOG,
    ),
)
CREDITS = [
    Column("passage", "passage", ID, False, journal.Passage),
    Column("member", "member", ID, False, Membership),
    Column("text", "text", text(), False, None),
]
"""The columns of a campaign's optional `credits`, which are the rows of no model."""

CHARACTER = Format(
    "heartbreaker-character",
    FileTable(
        "character",
        Character,
        CHARACTERS.kinds,
        ("portrait", "deleted_at"),
        new_columns=CHARACTERS.new_columns,
    ),
    (*SHEETS, LEDGER, PORTRAITS),
)


def _give_emblems(characters: object) -> None:
    worn: list[tuple[str, str]] = []  # Only the latest, so that a long list stays quick.
    for row in characters if isinstance(characters, list) else ():
        if isinstance(row, dict):
            colour, emblem = emblems.for_newcomer(str(row.get("name")), worn)
            worn = [*worn[-len(emblems.Emblem) + 2 :], (colour, emblem)]
            row.update({"colour": colour.value, "emblem": emblem.value} | row)


def _fill_in(document: Document) -> None:
    """Gives what a file of version 1 lacks its default. What is malformed is refused later."""
    format = CAMPAIGN if document["format"] == CAMPAIGN.name else CHARACTER
    _give_emblems(document.get("characters", [document.get("character")]))
    for table in (format.root, *format.tables):
        given = document.setdefault(table.key, []) if table.new else document.get(table.key)
        blank = table.model()
        new = (each for each in format.columns[table.key] if each.name in table.new_columns)
        defaults = {each.name: each.write(getattr(blank, each.attribute)) for each in new}
        for row in given if isinstance(given, list) else [given]:
            if isinstance(row, dict):
                row.update(defaults | row)


UPGRADES: dict[int, Callable[[Document], None]] = {1: _fill_in}
"""For each older version, what turns its document into one of the next."""

IN_DATA: dict[str, type[InCampaign]] = {
    "character": Character,
    "conflict": conflict.Conflict,
    "encounter": story.Encounter,
    "entry": journal.Entry,
    "game": heel.Heel,
    "clock": Clock,
    "handout": Handout,
    "item": Item,
    "member": Membership,
    "message": Message,
    "scene": story.Scene,
    "session": session.Session,
    "story": story.Story,
    "trait": Trait,
}
"""The keys under which an event's `data` holds an id."""

Ids = dict[type[Any], dict[int, int]]


def renumbered(data: Any, ids: Ids) -> Any:
    """The id of something that is not in the file becomes null."""
    if isinstance(data, list):
        return [renumbered(part, ids) for part in data]
    if not isinstance(data, dict):
        return data
    return {
        key: ids[IN_DATA[key]].get(value)
        if key in IN_DATA and type(value) is int
        else renumbered(value, ids)
        for key, value in data.items()
    }
