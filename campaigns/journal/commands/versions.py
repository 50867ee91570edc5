"""Earlier wordings of a passage. Only those who could read one then, and ever since, can now."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from itertools import pairwise

from django.db.models import Prefetch, Q, QuerySet
from django.utils import timezone

from campaigns.core.commands.handing_back import credit, hand_back, uncredited
from campaigns.models.authorship import Authorship
from campaigns.models.campaign import Membership
from campaigns.models.journal import Passage, PassageVersion, Secrecy, narrowest
from heartbreaker.text.merging import sentences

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
    for oldest in passage.versions.filter(writer=writer)[VERSIONS_EACH:]:
        if writer.is_gm and passage.versions.exclude(writer=writer).exists():
            credit(writer, passage, own_part(writer.pk, oldest))
        oldest.delete()
    passage.edited_by, passage.edited_at = actor, timezone.now()


def hide_versions(actor: Membership, versions: QuerySet[PassageVersion], secrecy: Secrecy) -> None:
    """What was hidden to have a secret taken out must not give it away once it is shown again."""
    versions.filter(secrecy=Secrecy.PUBLIC).update(secrecy=secrecy)
    if secrecy == Secrecy.OWN and actor.is_gm:
        versions.filter(author=actor).update(secrecy=secrecy)


@contextmanager
def handing_back(actor: Membership, passages: QuerySet[Passage]) -> Iterator[None]:
    """Whoever is left unable to read their latest wording of one of these is given their part."""
    before = _wordings(passages)
    yield
    after = _wordings(passages)
    lost = [(key[1], row) for key, row in before.items() if key not in after and key[1] != actor.pk]
    parts = ((writer, own_part(writer, row, whole=True)) for writer, row in lost)
    hand_back(actor, [(writer, own) for writer, own in parts if own])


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
            taken_over[passage].update(sentences(text))
        elif own := [each for each in sentences(text) if each not in taken_over[passage]]:
            theirs.append((Passage(pk=passage), writer, "\n".join(own)))
    Authorship.credit_all(former_gm.campaign_id, theirs)


def own_part(writer: int, wording: Passage | PassageVersion, *, whole: bool = False) -> str:
    """Without the sentences that it took over from others, which may be the very secret.

    The `whole` has those too that others took out before it, unless a GM hid them.
    """
    if isinstance(wording, Passage):
        passage, before = wording, wording.versions.all()
    else:
        passage, before = wording.passage, wording.passage.versions.filter(pk__lt=wording.pk)
    earlier = list(before.order_by("pk"))
    erased = Authorship.of(passage.entry.campaign_id, passage)
    # In an import, a GM who had erased what they began it with left no way to tell theirs.
    unsure = not erased.writers and wording.author_id != writer and wording.author.is_gm
    if not erased.writers and all(version.writer_id == writer for version in earlier):
        return "" if unsure else wording.text
    first = dict.fromkeys(sentences(earlier[0].text) if unsure else (), wording.author_id)
    for version in earlier:
        for each in sentences(version.text):
            first.setdefault(each, version.writer_id)
    texts = [*(_taken_out(writer, earlier) if whole else ()), wording.text]
    own = uncredited(writer, erased, "\n".join(texts))
    return "\n".join(each for each in own if first.get(each, writer) == writer)


def _taken_out(writer: int, versions: list[PassageVersion]) -> Iterator[str]:
    """By anyone but this writer."""
    for was, then in pairwise(versions):
        if then.writer_id != writer and was.secrecy != Secrecy.GM:
            left = set(sentences(then.text))
            yield from (each for each in sentences(was.text) if each not in left)


def _wordings(passages: QuerySet[Passage]) -> dict[tuple[int, int], Passage | PassageVersion]:
    """By passage and writer, the latest that its writer can read and that is not to be erased."""
    found: dict[tuple[int, int], Passage | PassageVersion] = {}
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
