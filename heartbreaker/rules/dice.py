"""Six-sided dice: the ordinary kind, and the Law and Chaos dice that can replace one."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from heartbreaker.rules.errors import Invalid
from heartbreaker.rules.wording import counted

FACES = (1, 2, 3, 4, 5, 6)
TARGET = 4
LAW_FACE = 4
CHAOS_SUCCESSES = {1: -1, 2: 0, 3: 0, 4: 1, 5: 1, 6: 2}


class DieKind(StrEnum):
    PLAIN = "plain"
    LAW = "law"
    CHAOS = "chaos"


@dataclass(frozen=True)
class Die:
    face: int
    kind: DieKind = DieKind.PLAIN

    def successes(self, target: int = TARGET) -> int:
        if self.kind is DieKind.CHAOS:
            return CHAOS_SUCCESSES[self.face]
        return int(self.face >= target)


def successes(dice: Iterable[Die], target: int = TARGET) -> int:
    return sum(die.successes(target) for die in dice)


def roll(
    count: int, typed: Sequence[int], *, d6: Callable[[], int] | None, field: str
) -> tuple[Die, ...]:
    """Roll with the server's `d6`. A table without one rolls real dice, and types their faces."""
    if d6 is None:
        return _read(count, typed, field)
    if typed:
        detail = "The server rolls the dice in this session, so none can be typed in."
        raise Invalid("dice_not_typed", detail, rule="options", field=field)
    return tuple(Die(d6()) for _ in range(count))


def _read(count: int, typed: Sequence[int], field: str) -> tuple[Die, ...]:
    if len(typed) != count:
        detail = f"This table rolls real dice: type in {counted(count, 'face')}, not {len(typed)}."
        raise Invalid("wrong_dice_count", detail, rule="options", field=field)
    if any(face not in FACES for face in typed):
        raise Invalid("bad_face", "A die shows a number from 1 to 6.", field=field)
    return tuple(Die(face) for face in typed)
