"""The sentences that the chronicle is told in."""

import tomllib
from functools import cache

from heartbreaker.resources import SEEDS


@cache
def sentences() -> dict[str, list[str]]:
    """For each thing that can be said, the ways to say it."""
    files = sorted((SEEDS / "chronicle").glob("*.toml"))
    decks = (tomllib.loads(file.read_text(encoding="utf-8")) for file in files)
    return {key: ways for deck in decks for key, ways in deck.items()}
