"""What a character's sheet suggests, when they are the hero of an interlude."""

from campaigns.core.control import controlled_by
from campaigns.models.campaign import Membership
from characters.models import Character, Trait
from heartbreaker.rules.prep.prompts import is_hostile
from heartbreaker.rules.sheet import Category
from heartbreaker.rules.text import name_and_role


def possible_heroes(viewer: Membership) -> list[Character]:
    """An interlude changes no sheet, so even the dead may have one."""
    return list(controlled_by(viewer))


def traits_as_slips(character: int | None) -> list[str]:
    traits = Trait.objects.filter(character=character).exclude(category=Category.LIFE)
    return [_bare(name) for name in traits.values_list("name", flat=True)]


def traits_as_villains(character: int | None) -> list[str]:
    """The hero's Connections, with their enemies first."""
    traits = Trait.objects.filter(character=character, category=Category.CONNECTIONS)
    names = sorted(traits.values_list("name", flat=True), key=lambda name: not is_hostile(name))
    return [_bare(name) for name in names]


def _bare(name: str) -> str:
    return name_and_role(name)[0]
