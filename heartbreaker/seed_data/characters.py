"""Characters to start playing with at once. In each file, the title is a line about them."""

from dataclasses import replace
from functools import cache

from heartbreaker.resources import SEEDS
from heartbreaker.rules import notation
from heartbreaker.rules.notation import Reading


@cache
def ready_made() -> dict[str, Reading]:
    files = sorted((SEEDS / "characters").glob("*.txt"))
    read = {file.stem: notation.read(file.read_text(encoding="utf-8"))[0] for file in files}
    return {key: replace(reading, warnings=()) for key, reading in read.items()}
