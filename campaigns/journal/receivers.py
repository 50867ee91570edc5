from typing import Any

from django.dispatch import receiver

from campaigns.core.news import named, role_changed
from campaigns.journal.commands.mentions import link_waiting_mentions
from campaigns.journal.commands.protection import shelter_notes_of
from campaigns.journal.commands.versions import credit_shared_words
from campaigns.models.campaign import Membership
from characters.models import Character


@receiver(named)
def link_mentions_of(character: Character, **signal: Any) -> None:
    link_waiting_mentions(character)


@receiver(role_changed)
def keep_private_notes(member: Membership, **signal: Any) -> None:
    shelter_notes_of(member)


@receiver(role_changed)
def keep_shared_words(member: Membership, stood_down: bool, **signal: Any) -> None:
    if stood_down:
        credit_shared_words(member)
