"""What the computer decides as GM: the next step, how the story is going, and yes or no."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum


class Step(StrEnum):
    SCENE = "scene"
    END = "end"
    ABANDON = "abandon"


class Likelihood(StrEnum):
    UNLIKELY = "unlikely"
    EVEN = "even"
    LIKELY = "likely"


YES_FROM = {Likelihood.UNLIKELY: 5, Likelihood.EVEN: 4, Likelihood.LIKELY: 3}


@dataclass(frozen=True)
class Course:
    """A story so far. `won` is by scene; `failing` have one Life box left."""

    won: Sequence[bool] = ()
    dead: Sequence[str] = ()
    failing: Sequence[str] = ()
    life_lost: int = 0


def next_step(*, living: int, able: int, owed: int, climax_played: bool) -> Step:
    """Someone at death's door or sitting out is `living`, and not `able`."""
    if living and climax_played:
        return Step.END
    if not able:
        return Step.ABANDON
    return Step.SCENE if owed else Step.END


def going(course: Course) -> tuple[str, str]:
    """The mood in which a later scene opens, and whom it is about."""
    if course.dead:
        return "bereaved", course.dead[-1]
    if course.failing and not course.won[-1]:
        return "failing", course.failing[0]
    if not course.won[-1]:
        return "behind", ""
    return "ahead" if 2 * sum(course.won) > len(course.won) else "recovering", ""


def ending(course: Course) -> tuple[str, str]:
    """How a story that reached its climax ended, and whom it mourns."""
    prevailed = bool(course.won) and course.won[-1]
    if course.dead:
        return "pyrrhic" if prevailed else "ruin", course.dead[-1]
    if not prevailed:
        return "defeat", ""
    return "triumph" if all(course.won) and not course.life_lost else "victory", ""


def answer(face: int, likelihood: Likelihood) -> str:
    if face in (1, 6):
        return "yes, and" if face == 6 else "no, and"
    return "yes" if face >= YES_FROM[likelihood] else "no"
