"""Earlier wordings of a passage. Only those who could read one then, and ever since, can now."""

from django.db.models import QuerySet
from django.utils import timezone

from campaigns.models.campaign import Membership
from campaigns.models.journal import Passage, PassageVersion, Secrecy

VERSIONS_EACH = 20
"""For each writer, so that nobody's edits can crowd out another's words."""


def set_aside(actor: Membership, passage: Passage, text: str) -> None:
    """Keeps `text`, which the passage says until the actor's edit is saved."""
    writer = passage.edited_by or passage.author
    passage.versions.create(
        author=passage.author,
        secrecy=narrowest(passage.secrecy, passage.entry.secrecy),
        created_at=passage.edited_at or passage.created_at,
        writer=writer,
        text=text,
    )
    oldest = passage.versions.filter(writer=writer).values_list("pk", flat=True)[VERSIONS_EACH:]
    PassageVersion.objects.filter(pk__in=list(oldest)).delete()
    passage.edited_by, passage.edited_at = actor, timezone.now()


def hide_versions(versions: QuerySet[PassageVersion], secrecy: Secrecy) -> None:
    """What was hidden to have a secret taken out must not give it away once it is shown again."""
    versions.filter(secrecy=Secrecy.PUBLIC).update(secrecy=secrecy)


def narrowest(*secrecies: str) -> Secrecy:
    return next((each for each in (Secrecy.OWN, Secrecy.GM) if each in secrecies), Secrecy.PUBLIC)
