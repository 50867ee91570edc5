from typing import Any

from django.dispatch import receiver

from campaigns.computer.commands.running import resolve_once_all_stand
from campaigns.core.news import stood
from campaigns.models.conflict import Conflict


@receiver(stood)
def resolve_for_the_computer(conflict: Conflict, **signal: Any) -> None:
    if conflict.story.by_computer:
        resolve_once_all_stand(conflict)
