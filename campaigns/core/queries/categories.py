"""Which categories the living have traits in. Sheets are open to the whole table."""

from collections import defaultdict

from campaigns.models.campaign import Campaign
from characters.models import Character, Trait


def in_use(campaign: Campaign) -> dict[str, list[str]]:
    """The names of those who have each, by its key."""
    gone = [Character.Status.DEAD, Character.Status.RETIRED]
    living = campaign.characters.filter(deleted_at=None).exclude(status__in=gone)
    traits = Trait.objects.filter(character__in=living).order_by("character")
    users = defaultdict(list)
    for key, name, _ in traits.values_list("category", "character__name", "character").distinct():
        users[key].append(name)
    return dict(users)
