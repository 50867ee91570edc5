"""Which sentences of a shared passage are whose, going by its earlier versions."""

import re
from collections.abc import Iterator
from itertools import pairwise

from campaigns.models.authorship import Authorship, checksum_of, unmarked
from campaigns.models.journal import Passage, PassageVersion, may_read
from heartbreaker.text.splitting import sentences

_MARK = re.compile(r"(?:[^\w\s]|_)(\s*)")

Wording = Passage | PassageVersion


def own_part(writer: int, wording: Wording, *, whole: bool = False) -> str:
    """Without the sentences that it took over from others, which may be the very secret.

    The `whole` has those too that others took out before it, unless they were hidden.
    """
    passage = passage_of(wording)
    earlier = [
        each for each in passage.versions.all() if wording is passage or each.pk < wording.pk
    ]
    erased = Authorship.of(passage.entry.campaign_id, passage)
    # In an import, a GM who had erased what they began it with left no way to tell theirs.
    unsure = not erased.names_a_gm and wording.author_id != writer and wording.author.is_gm
    alone = all(version.writer_id == writer for version in earlier)
    if alone and unsure:
        return ""
    if alone and all(abs(each) == writer for each in erased.writers.values()):
        return wording.text
    rows = passage.versions.filter(pk__in=[each.pk for each in earlier]).order_by("pk")
    said = {version: sentences(version.text) for version in rows}
    oldest = next(iter(said.values())) if unsure else ()
    first = dict.fromkeys(map(unmarked, oldest), wording.author_id)
    for version, its in said.items():
        for each in its:
            first.setdefault(unmarked(each), version.writer_id)

    def is_theirs(sentence: str) -> bool:
        unstopped = sentence.rstrip(".!?")  # A stop is added just to write on after it.
        forms = {sentence, unstopped, unmarked(sentence), unmarked(unstopped)}
        known = (erased.writers.get(checksum_of(form), writer) for form in forms)
        return all(first.get(form, writer) == writer for form in forms) and all(
            abs(each) == writer for each in known
        )

    found = [*(_taken_out(wording, said) if whole else ()), *sentences(wording.text)]
    others = {sentence for sentence, whose in first.items() if whose != writer}
    lengths, own = set(map(len, others)), []
    for sentence in filter(is_theirs, dict.fromkeys(found)):
        part = _written_on(sentence, others, lengths)
        if part == sentence or (part and is_theirs(part)):
            own.append(part)
    return "\n".join(own)


def _written_on(sentence: str, others: set[str], lengths: set[int]) -> str:
    """Less another's sentence at either end, where `sentences` saw no stop between them."""
    if not _MARK.search(sentence, 0, len(sentence) - 1):  # As most have none, under the lock.
        return sentence
    bare = unmarked(sentence)
    gaps = [mark.span(1) for mark in _MARK.finditer(bare) if mark.end() < len(bare)]
    starts = (end for at, end in gaps if at in lengths and bare[:at] in others)
    ends = (at for at, end in gaps if len(bare) - end in lengths and bare[end:] in others)
    start, end = max(starts, default=0), min(ends, default=len(bare))
    return sentence if end - start == len(bare) else bare[start:end]


def _taken_out(wording: Wording, said: dict[PassageVersion, list[str]]) -> Iterator[str]:
    """By anyone but its writer, from versions that were open to them when `_wordings` read it."""
    writer = wording.edited_by or wording.author if isinstance(wording, Passage) else wording.writer
    versions = passage_of(wording).versions.all()
    read = {each for each in versions if may_read(writer, each.secrecy, each.author_id)}
    for was, then in pairwise(said):
        if then.writer_id != writer.pk and was in read:
            left = set(map(unmarked, said[then]))
            yield from (each for each in said[was] if unmarked(each) not in left)


def passage_of(wording: Wording) -> Passage:
    return wording if isinstance(wording, Passage) else wording.passage


def cut_by(version: PassageVersion) -> Iterator[tuple[int, str]]:
    """What it took from a writer who also wrote next. Without it, the cut would seem their own."""
    passage, others = version.passage, version.passage.versions.order_by("pk")
    was, then = others.filter(pk__lt=version.pk).last(), others.filter(pk__gt=version.pk).first()
    following = then.writer_id if then else passage.edited_by_id
    if was and was.writer_id == following != version.writer_id and was.visible_to(was.writer):
        left = set(map(unmarked, sentences(version.text)))
        own = sentences(own_part(was.writer_id, was))
        if cut := [each for each in own if unmarked(each) not in left]:
            yield was.writer_id, "\n".join(cut)
