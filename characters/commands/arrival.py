"""Steps for characters who come from a file. They authorise nothing and log nothing."""

from django.db.models import QuerySet

from campaigns.models.campaign import Membership
from characters.models import Character
from heartbreaker.rules.categories import making_room
from heartbreaker.rules.sheet import Categories


def keep_categories(actor: Membership, character: Character, brought: Categories) -> None:
    """No trait is lost. Only a GM's character puts its categories on offer to the others."""
    campaign = actor.campaign
    rules, keys = making_room(campaign.rules, brought, offer=actor.is_gm)
    for old, new in keys.items():
        character.traits.filter(category=old).update(category=new)
    if rules != campaign.rules:
        campaign.ruleset = rules.dump()
        campaign.save(update_fields=["ruleset"])


def fill_first_rulesets(characters: QuerySet[Character]) -> None:
    """A file of version 1 does not say by which budget a sheet was first judged."""
    for character in characters.exclude(first_sheet="").select_related("campaign"):
        if not character.first_ruleset:
            parts = character.parts.filter(sheet=character.first_sheet).order_by(
                "story__started_at"
            )
            first = parts.values_list("story__ruleset", flat=True).first()
            characters.filter(pk=character.pk).update(
                first_ruleset=first or character.campaign.ruleset
            )
