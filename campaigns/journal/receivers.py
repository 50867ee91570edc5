from typing import Any

from django.dispatch import receiver

from campaigns.core.news import named
from campaigns.journal.commands.mentions import link_waiting_mentions
from characters.models import Character


@receiver(named)
def link_mentions_of(character: Character, **signal: Any) -> None:
    link_waiting_mentions(character)
