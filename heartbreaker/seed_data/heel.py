"""The names, things and lines of Achilles' Heel that come with the product."""

import tomllib
from collections import deque
from functools import cache
from random import Random, SystemRandom
from string import Formatter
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
    return lines(kind, game, number, "", **names)[0]


def lines(kind: str, game: int, number: int, heard: str, **names: str) -> list[str]:
    """Each game goes through the lines in an order of its own. Any that is `heard` comes last."""
    stock = listed("settings") if kind == "setting" else _narration()[kind]
    shuffled = deque(Random(game).sample(stock, len(stock)))
    shuffled.rotate(-number)
    fresh_first = sorted(shuffled, key=lambda each: _longest_phrase(each) in heard)
    return [each.format(**names) for each in fresh_first]


def _longest_phrase(line: str) -> str:
    """By which a line is known again, whatever names were put in it."""
    return max((words.strip() for words, *_ in Formatter().parse(line)), key=len)


@cache
def _narration() -> dict[str, list[str]]:
    return tomllib.loads((SEEDS / "heel/narration.toml").read_text(encoding="utf-8"))
