"""The notes for stories."""

from collections.abc import Iterator

from campaigns.core.control import characters_in
from campaigns.journal.queries.subjects import CHARACTER
from campaigns.models.campaign import Membership
from campaigns.models.plot import Plot
from campaigns.models.story import Story
from campaigns.stories.queries.plans import EncounterView
from campaigns.stories.queries.scenes import running_order
from campaigns.transfer.vault.files import VaultFiles, as_typed, bullets, callout, inert
from heartbreaker.rules.prep.plots import PART_NAMES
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
    if viewer.is_gm and not story.is_sealed and (plot := Plot.objects.filter(story=story).first()):
        told = [(label, as_typed(getattr(plot, part))) for part, label in PART_NAMES.items()]
        told += [("Doom", as_typed(" ".join(plot.doom))), ("Notes", plot.notes)]
        yield from ("## Plot", _prep(_labelled(told), revealed=False))
    for scene in order.scenes:
        yield f"## Scene {scene.number}: {escape(scene.title)}"
        shown = [("Against", escape(scene.foe)), ("Where", escape(scene.spot))]
        told = [*shown, ("At stake", scene.stakes)]
        yield _prep(f"{scene.notes}\n\n{_labelled(told)}".strip(), revealed=scene.revealed)
        told = [("Secrets", scene.secrets), ("Clue", scene.clue), ("If they lose", scene.loss)]
        told += [("Told if won", scene.won), ("Told if lost", scene.lost)]
        yield _prep(_labelled(told), revealed=False)
    yield "## Encounters"
    yield from map(_encounter, order.plan.encounters)


def _labelled(parts: list[tuple[str, str]]) -> str:
    return "\n\n".join(f"**{label}.** {text}" for label, text in parts if text)


def _encounter(each: EncounterView) -> str:
    line = f"- [{'x' if each.played else ' '}] {escape(each.character_name)}: {escape(each.trait)}"
    prep = _prep(f"{escape(each.title or '')}\n{each.notes or ''}".strip(), revealed=each.revealed)
    return f"{line}\n\n{prep}".strip()


def _prep(markdown: str, *, revealed: bool) -> str:
    text = inert(markdown)
    return text if revealed or not text else callout("GM only", text)
