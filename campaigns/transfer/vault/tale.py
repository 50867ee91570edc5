"""The notes for stories, the chronicle and its interludes."""

from collections.abc import Iterator

from campaigns.chronicle.queries.book import Chapter, Paragraph, chapters
from campaigns.chronicle.queries.interludes import all_interludes, narration
from campaigns.chronicle.queries.reading import Bookmark, read_chronicle
from campaigns.core.control import characters_in
from campaigns.journal.queries.subjects import CHARACTER
from campaigns.models.campaign import Membership
from campaigns.models.story import Story
from campaigns.stories.queries.plans import EncounterView
from campaigns.stories.queries.scenes import running_order
from campaigns.transfer.vault.files import VaultFiles, as_typed, bullets, callout, without_html
from heartbreaker.rules.wording import counted
from heartbreaker.text.markdown import escape


def write_stories(shelf: VaultFiles, viewer: Membership) -> None:
    links = {row.pk: shelf.link((CHARACTER, row.pk), row.name) for row in characters_in(viewer)}
    for story in viewer.campaign.stories.order_by("pk"):
        shelf.write("Stories", ("story", story.pk), story.title, _story(viewer, story, links))


def write_chronicle(shelf: VaultFiles, viewer: Membership) -> None:
    whole = read_chronicle(viewer, Bookmark(after=0), most=viewer.campaign.seq + 1)
    for number, chapter in enumerate(chapters(whole), 1):
        title = f"{number:02} {chapter.story.title if chapter.story else 'Between stories'}"
        shelf.write("Chronicle", ("chapter", number), title, _chapter(shelf, chapter))


def write_interludes(shelf: VaultFiles, viewer: Membership) -> None:
    for game in all_interludes(viewer):
        slips = bullets(escape(slip.text) for slip in game.slips if slip.text)
        blocks = [escape(game.status), slips, *map(as_typed, narration(game))]
        shelf.write("Interludes", ("heel", game.id), game.title, blocks)


def _story(viewer: Membership, story: Story, links: dict[int, str]) -> Iterator[str]:
    order = running_order(viewer, story)
    yield f"{story.get_status_display()}, with a pool of {counted(story.pool, 'stone')}."
    yield from (as_typed(story.setting), as_typed(story.premise), "## Cast")
    yield bullets(links.get(each.character, escape(each.name)) for each in order.plan.cast)
    for scene in order.scenes:
        yield f"## Scene {scene.number}: {escape(scene.title)}"
        yield _prep(scene.notes, revealed=scene.revealed)
    yield "## Encounters"
    yield from map(_encounter, order.plan.encounters)


def _encounter(each: EncounterView) -> str:
    line = f"- [{'x' if each.played else ' '}] {escape(each.character_name)}: {escape(each.trait)}"
    prep = _prep(f"{each.title or ''}\n{each.notes or ''}".strip(), revealed=each.revealed)
    return f"{line}\n\n{prep}".strip()


def _prep(text: str, *, revealed: bool) -> str:
    return as_typed(text) if revealed or not text else callout("GM only", as_typed(text))


def _chapter(shelf: VaultFiles, chapter: Chapter) -> Iterator[str]:
    if chapter.story:
        yield f"From {shelf.link(('story', chapter.story.pk), chapter.story.title)}."
    for part in chapter.parts:
        session = f"Session {part.session.number}, " if part.session else ""
        yield f"## {session}{part.first.at:%Y-%m-%d}"
        yield from map(_paragraph, part.paragraphs)


def _paragraph(lines: Paragraph) -> str:
    if lines[0].recollection:
        return callout(escape(lines[0].author_name), without_html(lines[0].text))
    heading = f"### {escape(lines[0].title)}\n\n" if lines[0].title else ""
    return heading + " ".join(as_typed(line.text) for line in lines)
