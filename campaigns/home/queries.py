"""What somebody should do next in a campaign. The home page and the campaign page lead with it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, TypeVar

from campaigns.core.control import owns
from campaigns.models.campaign import Membership
from campaigns.models.session import OPEN_EVENING, Session
from campaigns.models.story import Story
from campaigns.waiting.queries import next_evening
from characters.models import Character
from characters.queries.party import LIVING

Key = Literal[
    "door", "create", "play", "invite", "resume", "spend", "plan", "frame", "watch", "sheet"
]
Row = TypeVar("Row", Character, Story)
UNENDED = [Story.Status.DRAFT, Story.Status.RUNNING]


@dataclass(frozen=True)
class Step:
    """`subject` names the character or story, and `on` is the id for the step's page."""

    key: Key
    on: int
    subject: str = ""


@dataclass(frozen=True)
class CampaignStatus:
    viewer: Membership
    party: list[Character]
    stories: list[Story]
    session: Session | None

    @property
    def mine(self) -> list[Character]:
        return [each for each in self.party if owns(self.viewer, each)]

    @property
    def evening(self) -> datetime | None:
        return next_evening(self.viewer.campaign)

    @property
    def step(self) -> Step:
        return next(self._steps())

    def _steps(self) -> Iterator[Step]:
        """The most pressing first."""
        viewer, here = self.viewer, self.viewer.campaign_id
        dying = (c for c in self.mine if c.status == Character.Status.AT_DEATHS_DOOR)
        yield from (Step("door", here, character.name) for character in dying)
        if viewer.plays and not viewer.is_gm and not self.mine:
            yield Step("create", here)
        running = [story for story in self.stories if story.is_running]
        if self.session and running:
            yield Step("play", here, f"Session {self.session.number}")
        yield from (Step("resume", here, story.title) for story in running)
        if not viewer.plays:
            yield Step("watch", here)
        if viewer.campaign.rules.honour:
            yield from (Step("spend" if c.rewards else "sheet", c.pk, c.name) for c in self.mine)
        if viewer.campaign.rules.honour and not self.party:
            yield Step("create", here)
        if not self.party:
            yield Step("invite", here)
        paid = (c for c in self.mine if c.rewards)
        yield from (Step("spend", character.pk, character.name) for character in paid)
        yield from (Step("plan", story.pk, story.title) for story in self.stories)
        yield Step("frame", here)


def outlooks(viewers: Sequence[Membership]) -> list[CampaignStatus]:
    """In three queries, however many campaigns."""
    ids = [viewer.campaign_id for viewer in viewers]
    living = Character.objects.filter(campaign__in=ids, deleted_at=None, status__in=LIVING)
    unended = Story.objects.filter(campaign__in=ids, status__in=UNENDED).order_by("-pk")
    sessions = {s.campaign_id: s for s in Session.objects.filter(OPEN_EVENING, campaign__in=ids)}
    parties, stories = _by_campaign(living), _by_campaign(unended)
    return [
        CampaignStatus(viewer, parties[pk], stories[pk], sessions.get(pk))
        for viewer, pk in zip(viewers, ids, strict=True)
    ]


def _by_campaign(rows: Iterable[Row]) -> dict[int, list[Row]]:
    grouped = defaultdict(list)
    for row in rows:
        grouped[row.campaign_id].append(row)
    return grouped
