"""What drafts are written from, read once from `seeds/stories/`."""

from functools import cache

from heartbreaker.resources import SEEDS
from heartbreaker.rules.prep.storybook import Storybook, read_storybook


@cache
def storybook() -> Storybook:
    folder = SEEDS / "stories"
    return read_storybook(
        {
            file.relative_to(folder).with_suffix("").as_posix(): file.read_text(encoding="utf-8")
            for file in folder.rglob("*.toml")
        }
    )
