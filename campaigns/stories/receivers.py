from typing import Any

from django.dispatch import receiver

from campaigns.core.news import sheets_changed
from campaigns.models.campaign import Campaign
from campaigns.stories.commands.encounters import keep_lapsed_prep
from campaigns.stories.commands.plans import follow_sheets


@receiver(sheets_changed)
def plan_drafts_again(campaign: Campaign, **signal: Any) -> None:
    keep_lapsed_prep(follow_sheets(campaign))
