"""What the computer says as GM, and the frames that it offers."""

import tomllib
from functools import cache
from random import Random
from typing import Any, NamedTuple

from heartbreaker.resources import SEEDS
from heartbreaker.rules.prep.slots import fill


class RolledFrame(NamedTuple):
    title: str
    premise: str


def frames() -> list[RolledFrame]:
    return [RolledFrame(*pair) for pair in _read("frames")["frames"]]


def sequel(fate: str, chance: Random, **names: str) -> RolledFrame:
    title, premise = chance.choice(_read("frames")["sequels"][fate])
    return RolledFrame(title, fill(premise, names))


def line(group: str, key: str, turn: int, **slots: str) -> str:
    """The slots are Markdown. Successive turns give different lines."""
    lines = _read("voice")[group][key]
    return fill(lines[turn % len(lines)], slots)


@cache
def _read(name: str) -> dict[str, Any]:
    return tomllib.loads((SEEDS / f"computer/{name}.toml").read_text(encoding="utf-8"))
