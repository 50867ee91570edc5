"""The prompts that come with the product, read once from `seeds/prompts/`."""

import tomllib
from functools import cache

from django.utils.text import slugify

from heartbreaker.resources import SEEDS
from heartbreaker.rules.prep.prompts import Prompt, Slant
from heartbreaker.rules.sheet import Category


@cache
def stock_prompts() -> tuple[Prompt, ...]:
    tables = [(c, Slant(slant), table) for c in Category for slant, table in _read(c).items()]
    frames = [(beat, Slant.ANY, table) for beat, table in _read("scenes").items()]
    return tuple(
        Prompt(f"{topic}/{slugify(title)}", topic, slant, title, text)
        for topic, slant, table in [*tables, *frames]
        for title, text in table.items()
    )


def _read(name: str) -> dict[str, dict[str, str]]:
    return tomllib.loads((SEEDS / "prompts" / f"{name}.toml").read_text(encoding="utf-8"))
