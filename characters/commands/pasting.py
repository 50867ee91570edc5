"""Pasted sheets join the party, with any categories that the GM takes from them."""

from collections.abc import Sequence

from campaigns.core.access import require_gm, require_player
from campaigns.core.act import command
from campaigns.core.commands.campaigns import set_rules
from campaigns.models.campaign import Membership
from characters.commands.creation import create_character
from characters.models import Character
from heartbreaker.rules.categories import adding_for
from heartbreaker.rules.sheet import Sheet


@command
def add_pasted(
    *,
    actor: Membership,
    sheets: Sequence[Sheet],
    new_categories: Sequence[str] = (),
    notes: str = "",
    owner: int | None = None,
) -> list[Character]:
    """All of them and their categories, or nothing."""
    require_player(actor, "make a character")
    if new_categories:
        require_gm(actor, "add a category")
        set_rules(actor, adding_for(actor.campaign.rules, new_categories, sheets))
    return [create_character(actor=actor, sheet=each, notes=notes, owner=owner) for each in sheets]
