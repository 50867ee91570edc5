"""The stories and sessions that the chronicle is divided by."""

from dataclasses import dataclass

from campaigns.models.campaign import Membership
from campaigns.models.event import Event
from campaigns.models.session import Session
from campaigns.models.story import Story
from campaigns.table.queries.sessions import evenings


@dataclass(frozen=True)
class Contents:
    """By id, oldest first."""

    stories: dict[int, Story]
    sessions: dict[int, Session]

    def story_of(self, event: Event) -> int | None:
        """An event that names no story belongs to the one that was being played."""
        if event.story_id:
            return event.story_id if event.story_id in self.stories else None
        for story in reversed(self.stories.values()):
            if story.started_at and story.started_at <= event.at <= (story.ended_at or event.at):
                return story.pk
        return None


def contents(viewer: Membership) -> Contents:
    stories = viewer.campaign.stories.exclude(started_at=None).order_by("started_at", "pk")
    sessions = evenings(viewer).reverse()
    return Contents({row.pk: row for row in stories}, {row.pk: row for row in sessions})
