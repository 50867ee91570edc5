"""The prompts that come with the product, read once from `seeds/prompts/`."""

from functools import cache

from heartbreaker.resources import SEEDS
from heartbreaker.rules.prep.prompts import Prompt
from heartbreaker.rules.prep.seed_data import read_stock


@cache
def stock_prompts() -> tuple[Prompt, ...]:
    files = (SEEDS / "prompts").glob("*.toml")
    return read_stock({file.stem: file.read_text(encoding="utf-8") for file in files})
