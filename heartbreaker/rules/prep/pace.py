"""How long a story will take, and where its evenings will break."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

ASSUMED_CONTEST, ASSUMED_EVENING = 8, 180
# Setting a scene and winding it up takes about as long as one more contest.
SETTING_A_SCENE = 1
# A shorter session was a trial, and a longer one was left open overnight.
REAL_EVENING = (20, 600)


@dataclass(frozen=True)
class Evening:
    """A session that was played: its length, and how many conflicts and contests it held."""

    minutes: float
    conflicts: int
    contests: int


@dataclass(frozen=True)
class Pace:
    """Minutes for a contest and for an evening, from this many past `evenings`, or else assumed."""

    contest: float = ASSUMED_CONTEST
    evening: float = ASSUMED_EVENING
    evenings: int = 0

    def minutes(self, contests: int) -> int:
        return round(self.contest * (contests + SETTING_A_SCENE))


def pace_of(past: Sequence[Evening]) -> Pace:
    shortest, longest = REAL_EVENING
    real = [each for each in past if each.contests and shortest <= each.minutes <= longest]
    if not real:
        return Pace()
    units = sum(each.contests + SETTING_A_SCENE * each.conflicts for each in real)
    lengths = [each.minutes for each in real]
    return Pace(sum(lengths) / units, median(lengths), len(real))


def evenings_of(minutes: Sequence[int], evening: float) -> list[int]:
    """Which evening each scene falls in, from 1. They are of about equal length."""
    total = sum(minutes)
    count = max(round(total / evening + 0.3), 1)
    numbers: list[int] = []
    elapsed = 0
    for length in minutes:
        due = int((elapsed + length / 2) * count / (total or 1)) + 1
        numbers.append(min(due, count, numbers[-1] + 1 if numbers else 1))
        elapsed += length
    return numbers


def duration(minutes: float) -> str:
    """Such as "45 minutes" or "2½ hours"."""
    if minutes < 75:
        return f"{max(5 * round(minutes / 5), 5)} minutes"
    hours, half = divmod(round(minutes / 30), 2)
    return f"{hours}{'½' * half} hours" if hours > 1 or half else "1 hour"
