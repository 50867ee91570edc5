"""An encounter, as a draft sees it."""

from dataclasses import dataclass

from heartbreaker.rules.prep.prompts import Subject
from heartbreaker.rules.sheet import Category


@dataclass(frozen=True)
class Thread:
    """An encounter that no scene holds yet. `stones` are those the GM has already planned."""

    id: int
    character: int
    subject: Subject
    boxes: int
    stones: int | None = None
    written: bool = False

    @property
    def mortal(self) -> bool:
        return self.subject.category is Category.LIFE
