"""What a character's Rewards can buy, and where they came from."""

from dataclasses import dataclass
from datetime import datetime

from campaigns.core import control
from campaigns.models.campaign import Membership
from characters.models import Character
from heartbreaker.rules import rewards
from heartbreaker.rules.errors import Refusal
from heartbreaker.rules.ruleset import Ruleset
from heartbreaker.rules.sheet import Category, Sheet, Trait
from heartbreaker.rules.wording import counted

NO_HARDER = "The next story is no harder"


@dataclass(frozen=True)
class BoxOffer:
    trait: int
    name: str
    boxes: int
    effect: str
    unavailable: str | None


@dataclass(frozen=True)
class Offer:
    """One kind of purchase. `effect` is on the next story; that of a box depends on its trait."""

    kind: str
    title: str
    gives: str
    effect: str
    unavailable: str | None
    traits: list[BoxOffer]


@dataclass(frozen=True)
class LedgerEntry:
    at: datetime
    points: int
    balance: int
    reason: str
    story: int | None


def cannot_spend(character: Character) -> Refusal | None:
    if refusal := control.out_of_play(character):
        return refusal
    if story := control.running_story(character):
        detail = f"Rewards are spent between stories, and {character.name} is in “{story.title}”."
        return Refusal("in_story", detail, rule="rewards")
    return None


def offers(viewer: Membership, character: Character, sheet: Sheet) -> list[Offer]:
    ruleset, barred = viewer.campaign.rules, cannot_spend(character)
    boxes = [_box_offer(character, sheet, trait, ruleset) for trait in sheet.traits]
    return [
        Offer(
            kind,
            purchase.title,
            purchase.gives,
            _effect(kind, sheet, ruleset),
            _detail(barred or rewards.unavailable(sheet, kind)),
            boxes if kind == "add_box" else [],
        )
        for kind, purchase in rewards.PURCHASES.items()
    ]


def ledger(viewer: Membership, character: Character) -> list[LedgerEntry]:
    """Latest first."""
    entries, balance = [], 0
    for line in character.ledger.all():
        balance += line.points
        entries.append(LedgerEntry(line.at, line.points, balance, line.reason, line.story_id))
    return entries[::-1]


def _box_offer(character: Character, sheet: Sheet, trait: Trait, ruleset: Ruleset) -> BoxOffer:
    effect = rewards.foresee(sheet, rewards.Order("add_box", trait=trait.id), ruleset)
    is_life = trait.category is Category.LIFE
    limit = rewards.life_at_limit(ruleset, character.life_grown) if is_life else None
    return BoxOffer(trait.id or 0, trait.title, trait.boxes, effect, _detail(limit))


def _effect(kind: str, sheet: Sheet, ruleset: Ruleset) -> str:
    if kind == "add_box":
        return "Each box adds stones for the GM, and a second box makes its trait an encounter."
    if kind == "new_trait":
        return f"{NO_HARDER}: a trait of one box is not an encounter."
    if kind == "heal":
        left = min(sheet.life.boxes, sheet.life.unchecked + rewards.HEALED_BOXES)
        return f"{NO_HARDER}, and starts with {counted(left, 'Life box')} unchecked."
    if ruleset.treasure_in_plan:
        return "Each of its traits with two or more boxes is an encounter: a stone for every box."
    return f"{NO_HARDER}: Treasure adds no stones for the GM."


def _detail(refusal: Refusal | None) -> str | None:
    return refusal.detail if refusal else None
