"""What a story's status allows, and who may take part in one."""

from campaigns.models.campaign import Membership
from campaigns.models.story import Story
from heartbreaker.rules.errors import Forbidden, Refusal
from heartbreaker.rules.sheet import Sheet
from heartbreaker.rules.wording import counted

STATES: dict[str, str] = {
    Story.Status.DRAFT: "has not started",
    Story.Status.RUNNING: "has already started",
    Story.Status.ENDED: "has ended",
    Story.Status.ABANDONED: "was abandoned",
}


def any_played(story: Story, encounters: list[int]) -> bool:
    return story.encounters.filter(pk__in=encounters, played=True).exists()


def require_draft(story: Story) -> None:
    if not story.is_draft:
        raise _wrong_state("not_a_draft", story)


def require_running(story: Story) -> None:
    if not story.is_running:
        raise _wrong_state("story_not_running", story)


def require_unfinished(story: Story) -> None:
    if not (story.is_draft or story.is_running):
        raise _wrong_state("story_over", story)


def may_frame(viewer: Membership, story: Story) -> bool:
    """The GM, and until it starts whoever framed it."""
    return viewer.is_gm or (story.is_draft and viewer.plays and viewer.pk == story.framed_by_id)


def require_framer(actor: Membership, story: Story) -> None:
    if not may_frame(actor, story):
        detail = "Only the GM, or until it starts whoever framed it, can change a story’s frame."
        raise Forbidden("not_yours", detail)


def arrives_with(sheet: Sheet) -> list[str]:
    """What a sheet brings to its first story beyond fresh traits."""
    checked = sum(trait.checked for trait in sheet.all_traits) - sheet.life.checked
    amounts = {
        "Reward point": sheet.rewards,
        "checked box": checked,
        "checked Life box": sheet.life.checked,
    }
    treasure = [f"the Treasure “{item.name}”" for item in sheet.items]
    return [counted(amount, noun) for noun, amount in amounts.items() if amount] + treasure


def _wrong_state(code: str, story: Story) -> Refusal:
    return Refusal(code, f"“{story.title}” {STATES[story.status]}.", rule="stories")
