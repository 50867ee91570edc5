"""The names, things and lines of Achilles' Heel that come with the product."""

import tomllib
from functools import cache
from random import Random, SystemRandom
from typing import Literal

from heartbreaker.resources import SEEDS
from heartbreaker.rules.heel.table import Role

Stock = Literal["things", "heroes", "villains", "settings"]


@cache
def listed(stock: Stock) -> tuple[str, ...]:
    return tuple((SEEDS / "heel" / f"{stock}.txt").read_text(encoding="utf-8").splitlines())


def personas(role: Role) -> tuple[str, ...]:
    return listed("heroes" if role == "hero" else "villains")


def any_persona(role: Role) -> str:
    return SystemRandom().choice(personas(role))


def line(kind: str, game: int, number: int, **names: str) -> str:
    """Each game goes through the lines in an order of its own, so that none comes twice."""
    lines = listed("settings") if kind == "setting" else _narration()[kind]
    shuffled = Random(game).sample(lines, len(lines))
    return shuffled[number % len(lines)].format(**names)


@cache
def _narration() -> dict[str, list[str]]:
    return tomllib.loads((SEEDS / "heel/narration.toml").read_text(encoding="utf-8"))
