"""What the two kinds of file hold. A table comes after those that it refers to.

Every field of a model is written unless it is skipped here, and a test compares the result with
the published schema. When that changes, raise `VERSION` and add a step to `UPGRADES`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from campaigns.models import conflict, heel, journal, prep, session, story
from campaigns.models.base import InCampaign
from campaigns.models.campaign import Campaign, Membership
from campaigns.models.chronicle import Recollection
from campaigns.models.event import Event, Involvement
from campaigns.models.portrait import Portrait
from campaigns.transfer.columns import Column, Kind, column, number, one_of, text
from campaigns.transfer.values import DATA, OPTIONS, PICTURE, RATINGS, SHEET
from characters.models import Character, Item, LedgerLine, Trait
from heartbreaker.rules.heel.table import EPISODES, ROLES, SLIPS, TOKENS
from heartbreaker.rules.heel.telling import PARTS
from heartbreaker.rules.prep.drafting import Beat
from heartbreaker.rules.prep.prompts import Slant
from heartbreaker.rules.ratings import Token
from heartbreaker.rules.sheet import Category, Tag
from heartbreaker.rules.text import MAX_LINE
from heartbreaker.rules.validation import MAX_BOXES, MAX_RATINGS

VERSION = 1
UPGRADES: dict[int, Callable[[dict[str, Any]], None]] = {}
"""For each older version, what turns its document into one of the next."""

Document = dict[str, Any]


@dataclass(frozen=True)
class Table:
    key: str
    model: type[InCampaign]
    kinds: Mapping[str, Kind] = field(default_factory=dict)
    skipped: tuple[str, ...] = ()


@dataclass(frozen=True)
class Format:
    """`root` has one row, to which all the others belong without saying so."""

    name: str
    root: Table
    tables: tuple[Table, ...]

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
    "category": one_of(Category),
    "tag": one_of(Tag, NONE),
    "name": NAME,
    "boxes": number(1, MAX_BOXES),
}

# A portrait's digest follows from its picture.
CHARACTERS = Table(
    "characters", Character, {"ratings": RATINGS, "first_sheet": SHEET}, skipped=("portrait",)
)
SHEETS = (Table("items", Item), Table("traits", Trait, TRAIT))
LEDGER = Table("ledger", LedgerLine)
PORTRAITS = Table("portraits", Portrait, {"image": PICTURE})

STORIES = (
    Table("stories", story.Story, {**RULES, "title": NAME}),
    Table("participants", story.Participant, {"sheet": SHEET}),
    Table("scenes", story.Scene, {"beat": one_of(Beat, NONE)}),
    Table("encounters", story.Encounter, TRAIT),
    Table("allotments", prep.Allotment),
    Table("prompts", prep.OwnPrompt, {"category": one_of(Category), "slant": one_of(Slant)}),
)
SESSIONS = (
    Table("sessions", session.Session, RULES),
    Table("seats", session.Seat, {"role": one_of(ROLES, NONE)}),
    Table(
        "holdings",
        session.Holding,
        {"kind": one_of(Token, [heel.TOKEN]), "count": number(most=MAX_RATINGS)},
    ),
    Table("conflicts", conflict.Conflict),
    Table("conflict_encounters", conflict.EncounterLink),
    Table("contests", conflict.Contest),
    Table("dice", conflict.RolledDie, {"face": number(1, 6)}),
    Table("casts", conflict.Cast),
)
HEEL = (
    Table("games", heel.Heel, {"conceded": one_of(ROLES, NONE), "strikes": number(most=TOKENS)}),
    Table("slips", heel.Slip, {"number": SLIP}),
    Table("notes", heel.Note, {"slip": SLIP}),
    Table("episodes", heel.Episode, {"number": number(1, EPISODES), "first": SLIP, "second": SLIP}),
    Table("captions", heel.Caption, {"part": one_of(PARTS)}),
)
MEMORY = (
    Table("entries", journal.Entry, {"name": NAME}, skipped=("portrait",)),
    Table("passages", journal.Passage),
    Table("mentions", journal.Mention, {"label": NAME}),
    Table("trait_links", journal.TraitLink),
    PORTRAITS,
    Table("recollections", Recollection),
)
# Undo works on the rows of one database, so it does not travel.
LOG = (
    Table("events", Event, {"data": DATA}, skipped=("undo", "changes")),
    Table("involvements", Involvement, skipped=("seq",)),
)

CAMPAIGN = Format(
    "heartbreaker-campaign",
    Table("campaign", Campaign, {**RULES, "name": NAME}, ("seq", "standalone", "deleted_at")),
    (
        Table("members", Membership, {"name": NAME}),
        CHARACTERS,
        *SHEETS,
        *STORIES,
        LEDGER,
        *SESSIONS,
        *HEEL,
        *MEMORY,
        *LOG,
    ),
)
CHARACTER = Format(
    "heartbreaker-character",
    Table("character", Character, CHARACTERS.kinds, ("portrait", "deleted_at")),
    (*SHEETS, LEDGER, PORTRAITS),
)

IN_DATA: dict[str, type[InCampaign]] = {
    "character": Character,
    "conflict": conflict.Conflict,
    "encounter": story.Encounter,
    "entry": journal.Entry,
    "game": heel.Heel,
    "item": Item,
    "member": Membership,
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
