"""Earlier wordings of a passage. Only those who could read one then, and ever since, can now."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from django.db.models import Prefetch, Q, QuerySet, Sum
from django.db.models.functions import Length
from django.utils import timezone

from campaigns.core.commands.handing_back import hand_back
from campaigns.journal.commands.tracing import Wording, own_part, passage_of
from campaigns.models.authorship import Authorship, unmarked
from campaigns.models.campaign import Membership
from campaigns.models.journal import Passage, PassageVersion, Secrecy, narrowest
from heartbreaker.text.splitting import sentences

VERSIONS_EACH = 20
"""For each writer, so that nobody's edits can crowd out another's words."""
MOST_TRACED = 2_000_000
"""Characters of shared passages' versions that one act reads under the lock, to hand back."""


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
    passage.edited_by, passage.edited_at = actor, timezone.now()
    for oldest in passage.versions.filter(writer=writer)[VERSIONS_EACH:]:
        if passage.is_all_by(writer):
            oldest.delete()
        else:
            erase(oldest)


def erase(version: PassageVersion) -> None:
    """Its sentences must not pass to whoever wrote next."""
    writer, passage = version.writer, version.passage
    if (writer.is_gm or not passage.is_all_by(writer)) and (own := own_part(writer.pk, version)):
        whose = writer.pk if writer.is_gm else -writer.pk
        Authorship.credit_all(writer.campaign_id, [(passage, whose, own)])
    version.delete()


def hide_versions(actor: Membership, versions: QuerySet[PassageVersion], secrecy: Secrecy) -> None:
    """What was hidden to have a secret taken out must not give it away once it is shown again."""
    versions.filter(secrecy=Secrecy.PUBLIC).update(secrecy=secrecy)
    if secrecy == Secrecy.OWN and actor.is_gm:
        versions.filter(author=actor).update(secrecy=secrecy)


@contextmanager
def handing_back(actor: Membership, passages: QuerySet[Passage]) -> Iterator[None]:
    """Whoever is left unable to read their latest wording of one of these is given their part."""
    before, credited = _wordings(passages), _credited(actor, passages)
    yield
    after = _wordings(passages)
    lost = [(key[1], row) for key, row in before.items() if key not in after and key[1] != actor.pk]
    parts = [(writer, own_part(writer, row, whole=True)) for writer, row in _traceable(lost)]
    # Whoever has erased their last version has no wording, but their sentences may still stand.
    if unworded := credited.keys() - before.keys():
        gone = sorted(unworded - _credited(actor, passages).keys())
        parts += [(writer, credited[pk, writer]) for pk, writer in gone]
    hand_back(actor, [(writer, own) for writer, own in parts if own])


def _credited(actor: Membership, passages: QuerySet[Passage]) -> dict[tuple[int, int], str]:
    """By passage and writer, the sentences of erased versions that the writer can still read."""
    kept = passages.filter(removed_at=None, entry__deleted_at=None)
    ids = {Authorship.name_of(Passage(pk=pk)): pk for pk in kept.values_list("pk", flat=True)}
    found: dict[tuple[int, int], str] = {}
    noted = Authorship.objects.filter(campaign=actor.campaign_id, row__in=ids)
    if not (erased := {ids[each.row]: each for each in noted}):
        return found
    members, left = Membership.objects.filter(campaign=actor.campaign_id).in_bulk(), MOST_TRACED
    for passage in kept.filter(pk__in=erased).select_related("entry"):
        if (left := left - len(passage.text)) < 0:
            break
        for writer, own in erased[passage.pk].credited([passage.text]).items():
            if writer in members and passage.visible_to(members[writer]):
                found[passage.pk, writer] = own
    return found


def _traceable(lost: list[tuple[int, Wording]]) -> Iterator[tuple[int, Wording]]:
    """The rest are not handed back, but stay in the passage for whoever can restore it."""
    left = MOST_TRACED
    for writer, wording in lost:
        versions = passage_of(wording).versions
        shared = any(version.writer_id != writer for version in versions.all())
        if shared and left >= 0:
            left -= versions.aggregate(size=Sum(Length("text")))["size"]
        if not shared or left >= 0:
            yield writer, wording


def hiding(actor: Membership, passages: QuerySet[Passage]) -> AbstractContextManager[None]:
    """A player's hiding hands others their part back. A GM's does not: it may be the secret."""
    return nullcontext() if actor.is_gm else handing_back(actor, passages)


def credit_shared_words(former_gm: Membership) -> None:
    """Their role no longer shows that a GM wrote in these passages, which a GM may take back."""
    written_in = PassageVersion.objects.filter(writer=former_gm).values("passage")
    passages = Passage.objects.filter(pk__in=written_in).exclude(secrecy=Secrecy.OWN)
    others = PassageVersion.objects.filter(passage__in=written_in).exclude(writer=former_gm)
    reworded = Q(edited_by__isnull=False) & ~Q(edited_by=former_gm)
    shared = passages.filter(
        reworded | Q(removed_at__isnull=False) | Q(pk__in=others.values("passage"))
    )
    versions = PassageVersion.objects.filter(passage__in=shared).order_by("pk")
    taken_over: dict[int, set[str]] = defaultdict(set)
    theirs = []
    for passage, writer, text in versions.values_list("passage", "writer", "text"):
        if writer != former_gm.pk:
            taken_over[passage].update(map(unmarked, sentences(text)))
        elif own := [each for each in sentences(text) if unmarked(each) not in taken_over[passage]]:
            theirs.append((Passage(pk=passage), writer, "\n".join(own)))
    Authorship.credit_all(former_gm.campaign_id, theirs)


def _wordings(passages: QuerySet[Passage]) -> dict[tuple[int, int], Wording]:
    """By passage and writer, the latest that its writer can read and that is not to be erased."""
    found: dict[tuple[int, int], Wording] = {}
    versions = Prefetch("versions", PassageVersion.objects.defer("text").select_related("writer"))
    kept = passages.filter(removed_at=None, entry__deleted_at=None)
    rows = kept.defer("text").select_related("entry", "author", "edited_by")
    for passage in rows.prefetch_related(versions):
        if passage.visible_to(writer := passage.edited_by or passage.author):
            found[passage.pk, writer.pk] = passage
        for version in passage.versions.all():
            if version.visible_to(version.writer):
                found.setdefault((passage.pk, version.writer_id), version)
    return found
