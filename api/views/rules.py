from api import routing
from campaigns.models.campaign import Campaign
from heartbreaker.seed_data.rulebook import RuleSection, rulebook


@routing.get("campaigns/<int:pk>/rules/", on=Campaign)
def list_rules(campaign: Campaign) -> list[RuleSection]:
    """The rules reference, in Markdown, with this campaign's options filled in."""
    return rulebook(campaign.rules)
