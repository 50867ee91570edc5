from typing import Any

from django.dispatch import receiver

from campaigns.core.news import sheets_changed, undone
from campaigns.models.campaign import Campaign
from campaigns.models.event import Event
from campaigns.models.plot import Plot
from campaigns.models.story import Story
from campaigns.stories.commands.encounters import keep_lapsed_prep
from campaigns.stories.commands.plans import follow_sheets


@receiver(sheets_changed)
def plan_drafts_again(campaign: Campaign, **signal: Any) -> None:
    keep_lapsed_prep(follow_sheets(campaign))


@receiver(undone)
def keep_a_latecomers_prep(story: Story | None, event: Event, **signal: Any) -> None:
    if story and event.kind == "story.joined":
        keep_lapsed_prep(story.encounters.filter(character__involvements__event=event))


@receiver(undone)
def take_back_the_villains_fate(story: Story | None, **signal: Any) -> None:
    if story and not story.ended_at:
        Plot.objects.filter(story=story).update(fate=Plot.Fate.UNKNOWN)
