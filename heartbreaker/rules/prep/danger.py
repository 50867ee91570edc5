"""How many stones a draft may plan on each character, for the danger that was asked for."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import prod

from heartbreaker.rules import planner
from heartbreaker.rules.odds import chance_to_owe
from heartbreaker.rules.prep.forecast import USUAL_SHARE
from heartbreaker.rules.prep.kinds import Danger
from heartbreaker.rules.prep.staking import apportion
from heartbreaker.rules.sheet import Sheet

MOST_RISK = {Danger.GENTLE: 0.05, Danger.FAIR: 0.25, Danger.DEADLY: 1.0}
FEWEST_STONES = 2
# A huge sheet's stones are handed out in about this many steps, since each needs its odds.
STEPS = 40


@dataclass(frozen=True)
class Standing:
    """A character in play. `life` is unchecked, and `boxes` are those taken to apply.

    `promised` stones are in the GM's own prep. `share` is what they contributed, less those and
    less what has been spent on them.
    """

    cap: int
    life: int
    boxes: int
    share: int
    promised: int = 0

    def risk(self, stones: int, foe_target: int) -> float:
        """Of death, with these stones besides the promised ones."""
        faced = self.promised + stones
        return float(
            chance_to_owe(self.life, stones=faced, boxes=self.boxes, foe_target=foe_target)
        )


def standing_of(sheet: Sheet, share: int, promised: int = 0) -> Standing:
    boxes = int(sheet.usable_boxes * USUAL_SHARE)
    return Standing(planner.cap(sheet), sheet.life.unchecked, boxes, share, promised)


def any_death(risks: Iterable[float]) -> float:
    return 1 - prod(1 - risk for risk in risks)


def own_shares(party: Mapping[int, Standing], pool: int) -> dict[int, int]:
    """Each faces what they contributed."""
    wanted = {key: max(standing.share, 0) for key, standing in party.items()}
    return apportion(max(pool, 0), wanted, wanted)


def equal_risks(
    party: Mapping[int, Standing],
    contests: Mapping[int, int],
    danger: Danger,
    *,
    pool: int,
    foe_target: int,
) -> dict[int, int]:
    """Each stone goes to whoever it leaves safest, while `contests` and the danger allow."""

    def offer(key: int, step: int) -> None:
        least = FEWEST_STONES if party[key].cap == FEWEST_STONES or not given[key] else 1
        step = max(step - step % least, least)
        offers[key] = (party[key].risk(given[key] + step, foe_target), step, step == least)

    given = dict.fromkeys(party, 0)
    risks = {key: who.risk(0, foe_target) for key, who in party.items()}
    room = {key: contests.get(key, 0) * who.cap for key, who in party.items()}
    offers: dict[int, tuple[float, int, bool]] = {}
    for key, who in party.items():
        if who.cap >= FEWEST_STONES:
            offer(key, room[key] // STEPS)
    while offers:
        key = min(offers, key=lambda each: (offers[each][0], given[each]))
        raised, step, smallest = offers.pop(key)
        fits = step <= min(pool, room[key] - given[key])
        if fits and any_death((risks | {key: raised}).values()) <= MOST_RISK[danger]:
            given[key], risks[key], pool = given[key] + step, raised, pool - step
            offer(key, step if given[key] > step else room[key] // STEPS)
        elif not smallest:
            offer(key, step // 2)
    return given
