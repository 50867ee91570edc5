"""What can be found, the log aside. Secrets are left out here, before any matching is done."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import Q, TextChoices

from campaigns.chronicle.queries.book import read_book
from campaigns.chronicle.queries.interludes import all_interludes, narration
from campaigns.chronicle.queries.passages import Form
from campaigns.chronicle.queries.reading import Bookmark
from campaigns.core.control import characters_in
from campaigns.feed.queries.messages import messages
from campaigns.journal.queries import visible
from campaigns.journal.queries.passages import read_passages
from campaigns.models.campaign import Membership
from campaigns.models.journal import Secrecy
from campaigns.models.story import Encounter, Scene
from characters.queries.values import sheets_of
from heartbreaker.rules.sheet import USUAL

LATEST_WHISPERS = 2000


class Source(TextChoices):
    CHARACTER = "character", "Sheet"
    ENTRY = "entry", "Journal"
    STORY = "story"
    SCENE = "scene"
    ENCOUNTER = "encounter", "Prep"
    RECOLLECTION = "recollection", "Chronicle"
    HEEL = "heel", "Achilles’ Heel"
    WHISPER = "whisper"
    EVENT = "event", "Log"


@dataclass(frozen=True)
class Document:
    """`within` is the id of a scene's or an encounter's story, or a `seq` in the chronicle."""

    kind: Source
    id: int
    title: str
    text: str
    secret: bool = False
    within: int | None = None
    undone: bool = False


def documents(viewer: Membership) -> Iterator[Document]:
    for source in (_characters, _entries, _stories, _scenes, _prep, _recollections, _interludes):
        yield from source(viewer)
    yield from _whispers(viewer)


def told_between(viewer: Membership, low: int, high: int) -> dict[int, Document]:
    """The chronicle's own words for the log's lines after `low` and up to `high`, by `seq`.

    Recollections and what is read aloud are left out, being documents of their own.
    """
    texts = defaultdict(list)
    titles = {}
    for chapter in read_book(
        viewer, Bookmark(before=high + 1), most=high - low, floor=low
    ).chapters:
        for passage in chapter.passages:
            if not passage.recollection and passage.form is not Form.READ_ALOUD:
                texts[passage.seq].append(_joined(passage.by, passage.text))
                titles[passage.seq] = chapter.story.title if chapter.story else "Prologue"
    return {
        seq: Document(Source.EVENT, seq, titles[seq], " ".join(parts), within=seq)
        for seq, parts in texts.items()
    }


def _characters(viewer: Membership) -> Iterator[Document]:
    sheets = sheets_of(cast := list(characters_in(viewer)))
    for each in cast:
        sheet = sheets[each.pk]
        names = [*(trait.title for trait in sheet.all_traits), *(item.name for item in sheet.items)]
        names += [each.name for each in sheet.used_categories if each not in USUAL]
        text = _joined(*names, each.notes, each.epitaph if each.departed else "")
        yield Document(Source.CHARACTER, each.pk, each.name, text)


def _entries(viewer: Membership) -> Iterator[Document]:
    texts, with_secrets = defaultdict(list), set()
    for passage in read_passages(viewer, visible.passages(viewer)):
        texts[passage.entry].append(passage.text)
        if passage.secrecy != Secrecy.PUBLIC:
            with_secrets.add(passage.entry)
    for row in visible.entries(viewer):
        secret = row.secrecy != Secrecy.PUBLIC or row.pk in with_secrets
        yield Document(Source.ENTRY, row.pk, row.name, "\n\n".join(texts[row.pk]), secret)


def _stories(viewer: Membership) -> Iterator[Document]:
    for story in viewer.campaign.stories.order_by("pk"):
        yield Document(Source.STORY, story.pk, story.title, _joined(story.setting, story.premise))


def _scenes(viewer: Membership) -> Iterator[Document]:
    for row in Scene.objects.filter(_prep_open_to(viewer)):
        title = row.title or "A scene"
        told = _joined(row.notes, row.foe, row.spot, row.stakes)
        kept = _joined(row.secrets, row.clue, row.loss) if viewer.is_gm else ""
        if row.revealed:
            yield Document(Source.SCENE, row.pk, title, told, False, row.story_id)
        if kept or not row.revealed:
            text = kept if row.revealed else _joined(told, kept)
            yield Document(Source.SCENE, row.pk, title, text, True, row.story_id)


def _prep(viewer: Membership) -> Iterator[Document]:
    prepared = Encounter.objects.filter(_prep_open_to(viewer), lapsed=False)
    for row in prepared.exclude(title="", notes="").order_by("pk"):
        title = row.title or row.name
        yield Document(Source.ENCOUNTER, row.pk, title, row.notes, not row.revealed, row.story_id)


def _recollections(viewer: Membership) -> Iterator[Document]:
    for row in viewer.campaign.recollections.select_related("author"):
        title = f"Added by {row.author.name}"
        yield Document(Source.RECOLLECTION, row.pk, title, row.text, within=row.seq)


def _interludes(viewer: Membership) -> Iterator[Document]:
    for game in all_interludes(viewer):
        slips = (slip.text for slip in game.slips)
        yield Document(Source.HEEL, game.id, game.title, _joined(*slips, *narration(game)))


def _whispers(viewer: Membership) -> Iterator[Document]:
    """What was said aloud is found in the log."""
    for row in messages(viewer).filter(whispered=True).reverse()[:LATEST_WHISPERS]:
        yield Document(Source.WHISPER, row.pk, row.speaker, row.text, True, row.seq)


def _prep_open_to(viewer: Membership) -> Q:
    return Q(story__campaign=viewer.campaign_id) & (Q() if viewer.is_gm else Q(revealed=True))


def _joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))
