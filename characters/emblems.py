"""A character's colour and emblem, which stand for them until they have a portrait."""

from collections import Counter
from collections.abc import Sequence
from typing import TypeVar

from django.db import models


class Colour(models.TextChoices):
    CRIMSON = "crimson"
    SEA = "sea"
    MOSS = "moss"
    AMBER = "amber"
    VIOLET = "violet"
    SLATE = "slate"
    RUST = "rust"
    TEAL = "teal"
    ROSE = "rose"


class Emblem(models.TextChoices):
    """Each is the name of an icon."""

    SWORD = "sword"
    MOON = "moon"
    FLAME = "flame"
    FEATHER = "feather"
    MOUNTAIN = "mountain"
    ANCHOR = "anchor"
    SUN = "sun"
    AXE = "axe"
    LEAF = "leaf"
    GEM = "gem"
    BIRD = "bird"
    HAMMER = "hammer"
    SHIELD = "shield"
    KEY = "key"
    WAVES = "waves"
    BELL = "bell"
    TELESCOPE = "telescope"
    BOW = "bow"
    SKULL = "skull"
    CROWN = "crown"


READY_MADE = {
    "Dame Brannoch Vey": (Colour.CRIMSON, Emblem.SHIELD),
    "Fennick Two-Shadows": (Colour.SLATE, Emblem.KEY),
    "Morwenna of the Reeds": (Colour.TEAL, Emblem.WAVES),
    "Brother Oshu": (Colour.AMBER, Emblem.BELL),
    "Doctor Sabeth Quill": (Colour.VIOLET, Emblem.TELESCOPE),
    "Tamsin Greyfell": (Colour.MOSS, Emblem.BOW),
}

Choice = TypeVar("Choice", Colour, Emblem)


def for_newcomer(name: str, worn: Sequence[tuple[str, str]]) -> tuple[Colour, Emblem]:
    """What sets them apart from a party that has `worn` these."""
    if name in READY_MADE and READY_MADE[name] not in worn:
        return READY_MADE[name]
    colours, emblems = Counter(each[0] for each in worn), Counter(each[1] for each in worn)
    return _rarest(list(Colour), colours), _rarest(list(Emblem), emblems)


def _rarest(choices: list[Choice], worn: Counter[str]) -> Choice:
    return min(choices, key=lambda choice: worn[choice])
