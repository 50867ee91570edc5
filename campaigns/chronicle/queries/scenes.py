"""A scene and its conflicts as passages."""

from collections.abc import Iterator
from dataclasses import replace

from campaigns.chronicle.queries.clashes import Fought
from campaigns.chronicle.queries.material import Material
from campaigns.chronicle.queries.passages import Form, Passage, written
from campaigns.chronicle.telling.conflicts import account_of
from campaigns.chronicle.telling.voice import Names, Span, quoted
from campaigns.models.plot import Plot
from campaigns.models.story import Scene
from heartbreaker.rules.conflict import Result
from heartbreaker.rules.prep.drafting import Beat
from heartbreaker.text.markdown import escape


def scene_set(scene: Scene, seq: int, *, again: bool = False) -> Iterator[Passage]:
    yield Passage(Form.HEADING, seq, (Span(scene.title),))
    if scene.notes and not again:
        yield Passage(Form.READ_ALOUD, seq, markdown=scene.notes)
    if scene.stakes and not again:
        yield Passage(Form.STAKES, seq, markdown=scene.stakes)


def conflict_set(conflict: Fought, seq: int) -> Iterator[Passage]:
    """Whatever its scene has not said already."""
    row, scene = conflict.row, conflict.scene
    if not scene:
        yield Passage(Form.HEADING, seq, (Span(row.title),))
    elif row.title not in ("", scene.title):
        yield Passage(Form.SUBHEADING, seq, (Span(row.title),))
    if row.stakes and not (scene and scene.stakes.split() == row.stakes.split()):
        yield Passage(Form.STAKES, seq, (Span(row.stakes),))


def conflict_told(conflict: Fought, seq: int, names: Names, known: Material) -> Iterator[Passage]:
    account, pk = account_of(conflict.clash, names), conflict.row.pk
    if account.efforts:
        yield Passage(Form.PROSE, seq, account.efforts)
    if pulled := account.quotation:
        who = known.cast[pulled.by.id]
        yield Passage(Form.QUOTATION, seq, quoted(pulled.draw.why), by=who.name, face=who)
    if account.betrayals:
        yield Passage(Form.BETRAYAL, seq, account.betrayals)
    yield Passage(Form.PROSE, seq, account.verdict, dice=pk)
    for effort, words in account.falls:
        who = known.cast[effort.who.id]
        if effort.result is Result.DIED:
            yield Passage(Form.DEATH, seq, words, escape(" ".join(who.epitaph.split())), face=who)
        else:
            yield Passage(Form.PROSE, seq, words)
    if conflict.sequel and not _overruled(conflict, known):
        yield Passage(Form.SEQUEL, seq, markdown=conflict.sequel)
    yield from (replace(written(row), seq=seq) for row in known.narrations[pk])
    if conflict.clue:
        yield Passage(Form.CLUE, seq, markdown=conflict.clue)


def _overruled(conflict: Fought, known: Material) -> bool:
    """An ending prepared in advance gives way to the fate that the GM gave the villain."""
    card = known.cards.get(conflict.row.story_id)
    if not (card and card.fate and conflict.scene and conflict.scene.beat == Beat.CLIMAX):
        return False
    return conflict.carried != (card.fate == Plot.Fate.DEFEATED)
