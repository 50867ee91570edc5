"""What a draft is written from: the TOML of `seeds/stories/`, as values."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from heartbreaker.rules.prep.kinds import StoryKind

SORTS_OF_SPOT = ("gate", "crossing", "height", "narrows", "shelter", "meeting", "depths", "heart")
SHOWDOWN = "showdown"

Table = dict[str, Any]


@dataclass(frozen=True)
class Terrain:
    """`spots`, by sort, are pairs: a name after its preposition, and a sentence for the senses."""

    sites: list[str]
    cues: list[str]
    places: list[str]
    servants: list[str]
    spots: dict[str, list[list[str]]]


@dataclass(frozen=True)
class Genre:
    """What goes with a kind of story. A `sure` word of a frame outweighs two `cues`."""

    sure: list[str]
    cues: list[str]
    terrains: list[str]
    villains: list[str]
    prizes: list[str]
    leads: list[str]
    stakes: str
    servants: list[str]


@dataclass(frozen=True)
class Scheme:
    cues: list[str]
    aim: str
    secret: str
    behind: str
    doom: list[str]
    clues: list[str]
    sight: str
    lever: str
    won: str
    lost: str


@dataclass(frozen=True)
class SceneTemplate:
    """`spot` is a sort of spot, or else a place of its own. A climax leaves the last six blank."""

    key: str
    title: str
    kinds: list[str]
    beat: str
    spot: str
    bystander: str
    thing: str
    task: str
    clock: str
    read: str
    won: str
    lost: str
    late: bool = False
    trouble: str = SHOWDOWN
    foe: str = "{villain}"
    stakes: str = ""
    secrets: str = ""
    clue: str = ""
    loss: str = ""


@dataclass(frozen=True)
class Angle:
    key: str
    title: str
    text: str


@dataclass(frozen=True)
class Storybook:
    """`angles` are by trouble and by sort of trait. `common` is what every story draws on."""

    genres: dict[StoryKind, Genre]
    terrains: dict[str, Terrain]
    schemes: dict[str, Scheme]
    scenes: dict[str, SceneTemplate]
    angles: dict[tuple[str, str], list[Angle]]
    common: Table
    words: dict[str, frozenset[str]]
    subjects: dict[str, frozenset[str]]
    tempers: dict[str, frozenset[str]]

    @property
    def plain_scheme(self) -> Scheme:
        """Stands in for whatever the GM has typed over."""
        return Scheme(cues=[], aim="", secret="", **self.common["scheme"])

    def angle(self, key: str) -> Angle | None:
        trouble, sort, *_ = *key.split("/"), ""
        return next(
            (each for each in self.angles.get((trouble, sort), ()) if each.key == key), None
        )


def read_storybook(files: Mapping[str, str]) -> Storybook:
    """`files` are texts by their path without its ending, such as "scenes/heist"."""
    tables = {name: tomllib.loads(text) for name, text in sorted(files.items())}
    return Storybook(
        genres={
            StoryKind(kind): Genre(**{"servants": [], **_split(table, "sure", "cues")})
            for kind, table in tables["kinds"].items()
        },
        terrains={name: _terrain(table) for name, table in tables["terrains"].items()},
        schemes={
            f"{kind}/{name}": Scheme(**_split(table, "cues"))
            for kind, schemes in tables["schemes"].items()
            for name, table in schemes.items()
        },
        scenes={scene.key: scene for scene in _scenes(_folder(tables, "scenes"))},
        angles={
            (trouble, sort): [
                Angle(f"{trouble}/{sort}/{_slug(title)}", title, text)
                for title, text in table.items()
            ]
            for trouble, sorts in _folder(tables, "angles").items()
            for sort, table in sorts.items()
        },
        common=tables["common"],
        words=_word_lists(tables["words"]),
        subjects=_word_lists(tables["families"]["subjects"]),
        tempers=_word_lists(tables["families"]["tempers"]),
    )


def _terrain(table: Table) -> Terrain:
    spots = {sort: table.pop(sort) for sort in SORTS_OF_SPOT}
    return Terrain(**_split(table, "sites", "cues"), spots=spots)


def _scenes(files: dict[str, Table]) -> Iterator[SceneTemplate]:
    for name, scenes in files.items():
        kinds = [name] if name in list(StoryKind) else list(StoryKind)
        for title, table in scenes.items():
            yield SceneTemplate(f"{name}/{_slug(title)}", title, **{"kinds": kinds, **table})


def _folder(tables: dict[str, Table], folder: str) -> dict[str, Table]:
    inside = f"{folder}/"
    return {name.removeprefix(inside): t for name, t in tables.items() if name.startswith(inside)}


def _word_lists(table: Table) -> dict[str, frozenset[str]]:
    return {name: frozenset(text.split()) for name, text in table.items()}


def _split(table: Table, *lists: str) -> Table:
    return table | {name: table[name].split() for name in lists}


def _slug(title: str) -> str:
    return re.sub(r"\W+", "-", title.lower())
