from typing import Any

from django.dispatch import receiver

from campaigns.computer.commands.drafting import sealed_of
from campaigns.computer.commands.running import reseal, resolve_once_all_stand
from campaigns.core.commands.handing_back import rewrite
from campaigns.core.news import stood, undone
from campaigns.models.campaign import Membership
from campaigns.models.conflict import Conflict
from campaigns.models.event import Event
from campaigns.models.message import Message
from campaigns.models.story import Story


@receiver(stood)
def resolve_for_the_computer(conflict: Conflict, **signal: Any) -> None:
    if conflict.story.by_computer:
        resolve_once_all_stand(conflict)


@receiver(undone)
def keep_the_computers_secrets(story: Story | None, **signal: Any) -> None:
    if story and story.is_sealed:
        reseal(sealed_of(story))


@receiver(undone)
def hand_back_mended_narration(event: Event, **signal: Any) -> None:
    """The computer's lines go with their act, and the GM may have written in them since."""
    act = event.campaign.events.filter(seq__gte=event.act, act=event.act)
    for line in act.filter(kind="message.narration", actor=None):
        gone = Message(pk=line.data["message"])
        rewrite(Membership.computer(event.campaign), gone, [line.text], [])
