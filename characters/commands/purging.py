"""What is left of a deleted character once it can no longer be restored."""

from django.utils import timezone

from campaigns.models.base import KEPT_FOR
from campaigns.models.portrait import EarlierPortrait, Portrait
from characters.commands import epitaphs
from characters.models import Character

ERASED = {"notes": "", "epitaph": "", "portrait": ""}


def purge_characters() -> None:
    """The name and traits stay, since stories and the log are written in them."""
    expired = Character.objects.filter(deleted_at__lt=timezone.now() - KEPT_FOR)
    Portrait.objects.filter(character__in=expired).delete()
    EarlierPortrait.objects.filter(character__in=expired).delete()
    for character in expired.filter(involvements__event__kind=epitaphs.WRITTEN).distinct():
        epitaphs.withdraw(character)
    expired.exclude(**ERASED).update(**ERASED)
