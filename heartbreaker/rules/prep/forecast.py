"""What a story may cost a character who draws on their traits until level."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from heartbreaker.rules.errors import Invalid, TooLarge
from heartbreaker.rules.odds import chance_to_owe
from heartbreaker.rules.sheet import Sheet

USUAL_SHARE = Decimal("0.66")
MAX_DICE = 4000


@dataclass(frozen=True)
class Prospect:
    """`boxes` are those taken to apply, of `unchecked`; `life` is the unchecked Life."""

    stones: int
    boxes: int
    unchecked: int
    life: int
    hurt: Fraction
    death: Fraction


def check_share(share: Decimal) -> None:
    if not (share.is_finite() and 0 <= share <= 1):
        raise Invalid("bad_share", "The share of boxes is a number from 0 to 1.", field="share")


def forecast(sheet: Sheet, *, stones: int, share: Decimal, foe_target: int) -> Prospect:
    boxes, life = int(sheet.usable_boxes * share), sheet.life.unchecked
    if stones + boxes > MAX_DICE:
        detail = f"{sheet.name} would see {stones + boxes:,} dice; a forecast counts {MAX_DICE:,}."
        raise TooLarge("too_many_dice", detail)
    hurt, death = (
        chance_to_owe(owed, stones=stones, boxes=boxes, foe_target=foe_target) for owed in (1, life)
    )
    return Prospect(stones, boxes, sheet.usable_boxes, life, hurt, death)
