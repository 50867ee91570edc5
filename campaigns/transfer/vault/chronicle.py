"""The notes for the chronicle's chapters and its interludes."""

from collections.abc import Iterator

from campaigns.chronicle.queries.book import read_book
from campaigns.chronicle.queries.cards import StoryCard
from campaigns.chronicle.queries.chapters import BookChapter
from campaigns.chronicle.queries.interludes import all_interludes, episode_told
from campaigns.chronicle.queries.passages import Form, Passage
from campaigns.chronicle.queries.reading import Bookmark
from campaigns.chronicle.telling.voice import Words
from campaigns.heel.queries.shapes import HeelGame
from campaigns.models.campaign import Membership
from campaigns.transfer.vault.files import VaultFiles, as_typed, bullets, callout, inert
from heartbreaker.text.markdown import escape

LEADS = {
    Form.HEADING: "### ",
    Form.SUBHEADING: "#### ",
    Form.STAKES: "**At stake.** ",
    Form.CLUE: "**A clue.** ",
    Form.INTERLUDE: "**Interlude.** ",
}


def write_chronicle(shelf: VaultFiles, viewer: Membership) -> None:
    book = read_book(viewer, Bookmark(after=0), most=viewer.campaign.seq + 1)
    for chapter in book.chapters:
        title = f"{chapter.number:02} {chapter.story.title if chapter.story else 'Prologue'}"
        shelf.write("Chronicle", ("chapter", chapter.number), title, _chapter(shelf, chapter))


def write_interludes(shelf: VaultFiles, viewer: Membership) -> None:
    for game in all_interludes(viewer):
        shelf.write("Interludes", ("heel", game.id), game.title, _interlude(game))


def _chapter(shelf: VaultFiles, chapter: BookChapter) -> Iterator[str]:
    if story := chapter.story:
        yield f"From {shelf.link(('story', story.pk), story.title)}."
        yield from (as_typed(story.setting), as_typed(story.premise))
    evening = None
    for passage in chapter.passages:
        if passage.session and passage.session != evening:
            evening = passage.session
            day = evening.opened_at.astimezone(shelf.zone).date()
            yield f"## Session {evening.number}, {day}"
        yield _passage(passage)
    if chapter.card:
        yield callout("In short", bullets(_card(chapter.card)))
    yield _set(chapter.asides)


def _passage(passage: Passage) -> str:
    text = "\n\n".join(filter(None, [_set(passage.words), inert(passage.markdown)]))
    if not text:
        return "---"
    if passage.by and passage.form is not Form.NARRATION:
        return callout(escape(passage.by), text, kind="quote")
    return LEADS.get(passage.form, "") + text


def _set(words: Words) -> str:
    """Escaped as a whole, since what opens a line or spans two runs can be Markdown too."""
    marked = (f"\0{span.text}\0" if span.kind == "trait" else span.text for span in words)
    return as_typed("".join(marked)).replace("\0", "*")


def _card(card: StoryCard) -> Iterator[str]:
    for member in card.cast:
        toll = "died" if member.died else f"lost {member.life_lost or 'no'} Life"
        yield f"{escape(member.name)}: {toll}; Rewards: {member.rewards}"
    if card.villain:
        yield f"Villain: {escape(card.villain)} ({card.fate})"
    if card.foes:
        yield f"Foes: {escape(', '.join(card.foes))}"
    if card.closest_call:
        yield f"Closest call: {escape(card.closest_call)}"


def _interlude(game: HeelGame) -> Iterator[str]:
    yield from (escape(game.status), as_typed(game.opening))
    for episode in game.episodes:
        yield f"## Episode {episode.number}"
        yield from (as_typed(episode.scenario), _set(episode_told(game, episode)))
        yield from (as_typed(episode.choice), as_typed(episode.outcome))
    if game.setting or game.strikes:
        yield from ("## The final battle", as_typed(game.setting))
    for strike in game.strikes:
        if strike.text:
            yield f"**{escape(game.player(strike.striker).persona)}.** {as_typed(strike.text)}"
    yield as_typed(game.ending)
    if slips := bullets(escape(slip.text) for slip in game.slips if slip.text):
        yield from ("## The slips", slips)
