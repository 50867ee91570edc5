"""A new name in the plot reaches the drafted words that `follow_plot` does not write again."""

import re
from collections.abc import Sequence

from campaigns.models.story import Scene, Story
from campaigns.stories.commands.wording import ENDINGS, save_prep, told_by
from heartbreaker.rules.prep.plots import PlotParts, brief_slots
from heartbreaker.rules.prep.slots import escaped, fill
from heartbreaker.seed_data.stories import storybook


def carry_names(story: Story, was: PlotParts, now: PlotParts) -> None:
    """Only where the table has yet to read the old ones."""
    if was.slots == now.slots:
        return
    rows = list(story.encounters.filter(drafted_text=True, played=False, revealed=False))
    own = dict(story.campaign.prompts.values_list("key", "text"))
    for row in rows:
        # What a GM's prompt spells out was typed. Once it is removed, any of its words may be.
        if row.prompt in own or storybook().angle(row.prompt):
            row.notes = _renamed(row.notes, was, now, own.get(row.prompt, ""))
    save_prep([], rows)
    rename_endings(story, list(story.scenes.filter(prompt__in=storybook().scenes)), was, now)


def rename_endings(story: Story, scenes: Sequence[Scene], was: PlotParts, now: PlotParts) -> None:
    """But for one that is told. The other still may be, after an undo or a further conflict."""
    over = told_by(story)
    for scene in scenes:
        told = [name for name in over.get(scene.pk, ()) if name in ENDINGS]
        shown = " ".join(getattr(scene, name) for name in (*Scene.PUBLIC, *told))
        for name in set(ENDINGS).difference(scene.typed.split(), told):
            setattr(scene, name, _renamed(getattr(scene, name), was, now, shown))
    save_prep(scenes, [])


def _names(text: str, name: str) -> bool:
    return bool(re.search(rf"(?<![^\W_]){re.escape(name)}(?![^\W_])", text, re.IGNORECASE))


def _renamed(text: str, was: PlotParts, now: PlotParts, settled: str) -> str:
    """Makes slots again of the old names that are not in the `settled` text, and fills them."""
    old, new, read = brief_slots(was), brief_slots(now), settled.replace("\\", "")
    gone = [slot for slot, name in old.items() if name != new[slot] and not _names(read, name)]
    if not gone:
        return text
    gone.sort(key=lambda slot: -len(old[slot]))
    forms = "|".join(f"(?P<{slot}>{re.escape(escaped(old[slot]))})" for slot in gone)
    names = re.compile(rf"(?<!\w)(?:{forms})(?!\w)", re.IGNORECASE)
    # Braces that came in with some other name must stay text.
    template = re.sub(r"\{(?=\w+\})", "{brace}", text)
    template = names.sub(lambda name: f"{{{name.lastgroup}}}", template)
    return fill(template, new | {"brace": "{"}, markdown=True)
