"""The notes for stories."""

from collections.abc import Iterator

from campaigns.core.control import characters_in
from campaigns.journal.queries.subjects import CHARACTER
from campaigns.models.campaign import Membership
from campaigns.models.story import Story
from campaigns.stories.queries.plans import EncounterView
from campaigns.stories.queries.scenes import running_order
from campaigns.transfer.vault.files import VaultFiles, as_typed, bullets, callout
from heartbreaker.rules.wording import counted
from heartbreaker.text.markdown import escape


def write_stories(shelf: VaultFiles, viewer: Membership) -> None:
    links = {row.pk: shelf.link((CHARACTER, row.pk), row.name) for row in characters_in(viewer)}
    for story in viewer.campaign.stories.order_by("pk"):
        shelf.write("Stories", ("story", story.pk), story.title, _story(viewer, story, links))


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
