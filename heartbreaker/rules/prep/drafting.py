"""The shape of a story, and an idea for an encounter."""

from dataclasses import dataclass
from enum import StrEnum

from heartbreaker.rules.prep.prompts import Backdrop, Prompt, word

LONGEST_SUGGESTION = 12


class Beat(StrEnum):
    OPENING = "opening"
    RISING = "rising"
    TURN = "turn"
    CLIMAX = "climax"


@dataclass(frozen=True)
class Role:
    """`stones` is what the character contributed, less what is already planned or spent on them."""

    cap: int
    stones: int


@dataclass(frozen=True)
class Idea:
    key: str
    title: str
    text: str


def beats(scenes: int) -> list[Beat]:
    """The shape of a story: from four scenes on, a turn comes two thirds of the way through."""
    shape = [Beat.OPENING, *[Beat.RISING] * (scenes - 1)]
    if scenes >= len(Beat):
        shape[scenes * 2 // 3] = Beat.TURN
    return [*shape[:-1], Beat.CLIMAX]


def idea(prompt: Prompt, blanks: dict[str, str], backdrop: Backdrop) -> Idea:
    return Idea(prompt.key, prompt.title, word(prompt.text, blanks, backdrop))
