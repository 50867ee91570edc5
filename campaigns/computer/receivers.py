from typing import Any

from django.dispatch import receiver

from campaigns.computer.commands.drafting import sealed_of
from campaigns.computer.commands.running import reseal, resolve_once_all_stand
from campaigns.core.news import stood, undone
from campaigns.models.conflict import Conflict
from campaigns.models.story import Story


@receiver(stood)
def resolve_for_the_computer(conflict: Conflict, **signal: Any) -> None:
    if conflict.story.by_computer:
        resolve_once_all_stand(conflict)


@receiver(undone)
def keep_the_computers_secrets(story: Story, **signal: Any) -> None:
    if story.is_sealed:
        reseal(sealed_of(story))
