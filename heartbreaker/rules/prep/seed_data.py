"""The stock of prompts, from TOML: a file for each category, and one of frames for scenes."""

import tomllib
from collections.abc import Mapping

from heartbreaker.rules.prep.prompts import Prompt, Slant

FRAMES = "scenes"


def read_stock(files: Mapping[str, str]) -> tuple[Prompt, ...]:
    """`files` are texts by name. A category's tables are slants, and those of frames are beats."""
    return tuple(
        _prompt(heading, Slant.ANY, *entry)
        if name == FRAMES
        else _prompt(name, Slant(heading), *entry)
        for name, text in files.items()
        for heading, table in tomllib.loads(text).items()
        for entry in table.items()
    )


def _prompt(topic: str, slant: Slant, title: str, text: str) -> Prompt:
    return Prompt(f"{topic}/{title.lower().replace(' ', '-')}", topic, slant, title, text)
