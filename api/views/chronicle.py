from dataclasses import dataclass

from api import routing
from api.routing.paging import Page
from api.views.log import After, LogEntry, page_of
from campaigns.chronicle import commands as chronicle
from campaigns.chronicle.queries.book import read_book
from campaigns.chronicle.queries.cards import StoryCard
from campaigns.chronicle.queries.passages import Form, Passage
from campaigns.chronicle.queries.previously import Recap, previously
from campaigns.chronicle.queries.reading import Bookmark, ChronicleLine, read_chronicle, recalled
from campaigns.chronicle.telling.voice import plain
from campaigns.core.queries.log import history_of
from campaigns.models.campaign import Campaign, Membership
from campaigns.models.chronicle import Recollection
from characters.models import Character
from characters.queries.growth import Milestone, growth
from heartbreaker.rules.errors import Missing


@dataclass(frozen=True)
class WhichLines(After):
    story: int | None = None
    session: int | None = None


@routing.get("campaigns/<int:pk>/chronicle/", on=Campaign)
def list_chronicle(viewer: Membership, query: WhichLines) -> Page[ChronicleLine]:
    """Oldest first. A page can be short or empty and still have a `next`."""
    stretch = read_chronicle(viewer, Bookmark(query.story, query.session, query.after), query.limit)
    return Page(stretch.lines, None if stretch.later is None else {"after": stretch.later})


@dataclass(frozen=True)
class ToldPassage:
    """`text` is plain. What a person wrote is also given as `markdown`, and who as `by`."""

    form: Form
    seq: int
    text: str
    markdown: str
    by: str
    character: int | None
    conflict: int | None
    recollection: int | None
    game: int | None
    session: int | None

    @classmethod
    def of(cls, told: Passage) -> "ToldPassage":
        face, row, session = (
            each.pk if each else None for each in (told.face, told.recollection, told.session)
        )
        said = (told.form, told.seq, told.text, told.markdown, told.by)
        return cls(*said, face, told.dice, row, told.game, session)


@dataclass(frozen=True)
class ToldChapter:
    """A prologue has no `story`. `asides` is the small print, and `card` comes with the ending."""

    story: int | None
    number: int
    passages: list[ToldPassage]
    asides: str
    card: StoryCard | None


@routing.get("campaigns/<int:pk>/chapters/", on=Campaign)
def list_chapters(viewer: Membership, query: WhichLines) -> Page[ToldChapter]:
    """The chronicle as its page tells it, oldest first. A chapter can run on to the next page."""
    book = read_book(viewer, Bookmark(query.story, query.session, query.after), query.limit)
    chapters = [
        ToldChapter(
            each.story.pk if each.story else None,
            each.number,
            [ToldPassage.of(passage) for passage in each.passages],
            plain(each.asides),
            each.card,
        )
        for each in book.chapters
    ]
    return Page(chapters, None if book.later is None else {"after": book.later})


@routing.get("campaigns/<int:pk>/previously/", on=Campaign)
def get_previously(viewer: Membership) -> Recap:
    if recap := previously(viewer):
        return recap
    raise Missing("No session has ended yet.")


@dataclass(frozen=True)
class NewRecollection:
    text: str
    after: int | None = None
    conflict: int | None = None


@routing.post("campaigns/<int:pk>/chronicle/", on=Campaign, status=201)
def add_recollection(viewer: Membership, body: NewRecollection) -> ChronicleLine:
    """Adds Markdown to the chronicle: after the line whose `seq` is `after`, or at the end. With a
    `conflict`, or after a verdict, a death or an ending, it tells what happened there."""
    return recalled(chronicle.add_recollection(actor=viewer, **vars(body)))


@routing.get("recollections/<int:pk>/", on=Recollection)
def get_recollection(recollection: Recollection) -> ChronicleLine:
    return recalled(recollection)


@dataclass(frozen=True)
class RecollectionChanges:
    text: str
    base: str | None = None
    settle: str = ""


@routing.patch("recollections/<int:pk>/", on=Recollection)
def edit_recollection(
    viewer: Membership, recollection: Recollection, body: RecollectionChanges
) -> ChronicleLine:
    chronicle.edit_recollection(actor=viewer, recollection=recollection, **vars(body))
    return recalled(recollection)


@routing.delete("recollections/<int:pk>/", on=Recollection)
def remove_recollection(viewer: Membership, recollection: Recollection) -> None:
    chronicle.remove_recollection(actor=viewer, recollection=recollection)


@routing.get("characters/<int:pk>/history/", on=Character)
def list_character_history(
    viewer: Membership, character: Character, query: After
) -> Page[LogEntry]:
    """The events that concern a character, oldest first."""
    return page_of(history_of(viewer, character), query)


@routing.get("characters/<int:pk>/growth/", on=Character)
def list_growth(viewer: Membership, character: Character) -> list[Milestone]:
    """The sheet's size as it entered each story, and now."""
    return growth(viewer, character)
