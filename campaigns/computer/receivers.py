from typing import Any

from django.dispatch import receiver

from campaigns.computer.commands.drafting import sealed_of
from campaigns.computer.commands.running import reseal, resolve_once_all_stand
from campaigns.computer.commands.sealing import WHOLE_PLOT
from campaigns.core.commands.handing_back import rewrite
from campaigns.core.news import abandoning, stood, undone
from campaigns.models.campaign import Membership
from campaigns.models.conflict import Conflict
from campaigns.models.event import Event
from campaigns.models.message import Message
from campaigns.models.plot import Plot
from campaigns.models.story import Encounter, Scene, Story
from campaigns.models.tracking import untracked


@receiver(stood)
def resolve_for_the_computer(conflict: Conflict, **signal: Any) -> None:
    if conflict.story.by_computer:
        resolve_once_all_stand(conflict)


@receiver(abandoning)
def seal_before_the_gm_can_write(story: Story, **signal: Any) -> None:
    """An imported story has nothing sealed yet, for an undo to go back to."""
    if story.by_computer:
        sealed_of(story)


@receiver(undone)
def keep_the_computers_secrets(story: Story | None, **signal: Any) -> None:
    if not story or not story.is_sealed:
        return
    # While the story was over, the GM could write in what is about to be sealed again.
    written: list[tuple[Scene | Encounter | Plot, tuple[str, ...]]] = []
    written += [(scene, Scene.SECRET) for scene in story.scenes.exclude(typed="")]
    unseen = story.scenes.filter(revealed=False)
    written += [(scene, Scene.PUBLIC) for scene in unseen]
    to_deal = story.encounters.filter(played=False, drafted_text=False).exclude(title="", notes="")
    written += [(row, ("title", "notes")) for row in to_deal]
    written += [(plot, WHOLE_PLOT) for plot in Plot.objects.filter(story=story).exclude(typed="")]
    for row, names in written:
        rewrite(Membership.computer(story.campaign), row, [getattr(row, n) for n in names], [])
    with untracked():  # Or the computer would deal them as its own.
        to_deal.filter(revealed=False).update(title="", notes="", prompt="")
        unseen.delete()
    reseal(sealed_of(story))


@receiver(undone)
def hand_back_mended_narration(event: Event, **signal: Any) -> None:
    """The computer's lines go with their act, and the GM may have written in them since."""
    act = event.campaign.events.filter(seq__gte=event.act, act=event.act)
    for line in act.filter(kind="message.narration", actor=None):
        gone = Message(pk=line.data["message"])
        rewrite(Membership.computer(event.campaign), gone, [line.text], [])
