"""What a sheet asks of the GM: its required encounters, its stones and its cap."""

from collections import Counter
from collections.abc import Iterable

from heartbreaker.rules.errors import TooLarge
from heartbreaker.rules.ruleset import Ruleset
from heartbreaker.rules.sheet import Sheet, Trait, total_boxes

ENCOUNTER_BOXES = 2
MAX_ENCOUNTERS = 2000
MAX_FOR_COMPUTER = 500  # It frames, drafts and opens a scene within one act.


def required_encounters(sheet: Sheet, ruleset: Ruleset) -> tuple[Trait, ...]:
    """One for every trait of two or more boxes, Life included, checked or not."""
    traits = sheet.all_traits if ruleset.treasure_in_plan else sheet.traits
    return tuple(trait for trait in traits if trait.boxes >= ENCOUNTER_BOXES)


def require_room(encounters: int, *, by_computer: bool = False) -> None:
    most = MAX_FOR_COMPUTER if by_computer else MAX_ENCOUNTERS
    if encounters > most:
        detail = f"That makes {encounters:,} required encounters; this story holds {most:,}."
        raise TooLarge("too_many", detail)


def stones(sheet: Sheet, ruleset: Ruleset) -> int:
    """What the character adds to the GM's pool: a stone for each box of those traits."""
    return total_boxes(required_encounters(sheet, ruleset))


def cap(sheet: Sheet) -> int:
    """The most stones that one conflict may spend on the character: their whole Life."""
    return sheet.life.boxes


def tally(boxes: Iterable[int]) -> list[tuple[int, int]]:
    """Pairs of a size and how many traits have it, smallest first: [(2, 4), (3, 1), (4, 1)]."""
    return sorted(Counter(boxes).items())


def arithmetic(boxes: Iterable[int]) -> str:
    """Where a number of stones comes from: "4×2 + 3 + 4"."""
    terms = [f"{traits}×{size}" if traits > 1 else str(size) for size, traits in tally(boxes)]
    return " + ".join(terms) or "0"
