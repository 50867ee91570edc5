from typing import Any

from django.dispatch import receiver

from campaigns.core.news import undone
from campaigns.models.event import Event
from characters.commands import epitaphs
from characters.models import Character


@receiver(undone)
def tell_the_earlier_epitaph(event: Event, **signal: Any) -> None:
    if event.kind in epitaphs.KINDS:
        epitaphs.tell_again(Character.objects.get(involvements__event=event))
