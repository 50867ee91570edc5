"""Where the map draws things: characters in one column, and the rest beside those they are tied
to. Each has a row to itself, so no two names ever overlap.
"""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from statistics import fmean

from campaigns.journal.queries.connections import Tie, is_dead
from campaigns.journal.queries.subjects import CHARACTER, Subject
from campaigns.models.journal import Secrecy

MOST_DRAWN = 80
ROW, MARGIN = 52, 20


@dataclass(frozen=True)
class Paper:
    """Where each column stands, and how many letters of a name fit in it."""

    name: str
    width: int
    columns: dict[str, int]
    cast_letters: int
    letters: int


WIDE = Paper("wide", 1000, {"middle": 500, "left": 270, "right": 730}, 26, 32)


@dataclass(frozen=True)
class Spot:
    subject: Subject
    column: str
    x: int
    y: int
    caption: str
    dead: bool = False


@dataclass(frozen=True)
class Stroke:
    tie: Tie
    path: str


@dataclass(frozen=True)
class Drawing:
    spots: list[Spot]
    strokes: list[Stroke]
    left_out: int
    height: int
    paper: Paper


def draw(ties: list[Tie], paper: Paper, dead: Collection[int] = ()) -> Drawing:
    """`dead` are ids of characters."""
    to = defaultdict(list)
    for tie in ties:
        to[tie.target].append(tie)
    near = _neighbours(ties)
    columns = _columns(near, paper)
    height = ROW * max(2 * len(columns["middle"]), *map(len, columns.values())) + 2 * MARGIN
    spots = {
        each: Spot(
            each,
            name,
            x,
            _row(row, len(columns[name]), height),
            _caption(each, to[each]),
            is_dead(each, to[each], dead),
        )
        for name, x in paper.columns.items()
        for row, each in enumerate(columns[name])
    }
    drawn = [tie for tie in ties if tie.source in spots and tie.target in spots]
    strokes = [Stroke(tie, _path(spots[tie.source], spots[tie.target])) for tie in drawn]
    return Drawing(list(spots.values()), strokes, len(near) - len(spots), height, paper)


Neighbours = dict[Subject, list[Subject]]


def _neighbours(ties: list[Tie]) -> Neighbours:
    near = defaultdict(list)
    for tie in ties:
        near[tie.source].append(tie.target)
        near[tie.target].append(tie.source)
    return near


def _columns(near: Neighbours, paper: Paper) -> dict[str, list[Subject]]:
    cast = [subject for subject in near if subject.kind == CHARACTER]
    by_ties = sorted((s for s in near if s.kind != CHARACTER), key=lambda s: -len(near[s]))
    others = _in_order(by_ties[:MOST_DRAWN], cast, near)
    left, right = _sides(others, near) if "left" in paper.columns else ([], others)
    return {"middle": cast, "left": left, "right": right}


def _in_order(others: list[Subject], cast: list[Subject], near: Neighbours) -> list[Subject]:
    """Level with the characters that each is tied to or, failing that, with its other ties."""
    level: dict[Subject, float] = {subject: row for row, subject in enumerate(cast)}
    for _ in ("tied to a character", "tied to one of those"):
        known = {s: [level[n] for n in near[s] if n in level] for s in others if s not in level}
        level |= {subject: fmean(rows) for subject, rows in known.items() if rows}
    return sorted(others, key=lambda subject: level.get(subject, len(cast)))


def _sides(others: list[Subject], near: Neighbours) -> tuple[list[Subject], list[Subject]]:
    """Each joins the side where its ties are, unless that side is running too far ahead."""
    sides: tuple[list[Subject], list[Subject]] = ([], [])
    for subject in others:
        ties = set(near[subject])
        min(sides, key=lambda side: len(side) - 2 * bool(ties.intersection(side))).append(subject)
    return sides


def _row(row: int, rows: int, height: int) -> int:
    return round(MARGIN + (height - 2 * MARGIN) * (row + 0.5) / rows)


def _caption(subject: Subject, ties: list[Tie]) -> str:
    relations = dict.fromkeys(tie.relation for tie in ties if tie.relation)
    secret = ["secret"] * (subject.secrecy != Secrecy.PUBLIC)
    return ", ".join([*(relations or [subject.kind]), *secret])


def _path(a: Spot, b: Spot) -> str:
    bow = min(40 + abs(a.y - b.y) // 6, 90) * (-1 if a.column == "right" else 1)
    via = a.x + bow if a.x == b.x else (a.x + b.x) // 2
    return f"M{a.x} {a.y}C{via} {a.y} {via} {b.y} {b.x} {b.y}"
