"""A new name in the plot reaches the drafted words that are not written again from the stock."""

import re
from collections.abc import Collection, Iterable

from campaigns.models.prep import EarlierDraft
from campaigns.models.story import Encounter, Scene, Story
from heartbreaker.rules.prep.plots import PlotParts, brief_slots
from heartbreaker.rules.prep.slots import escaped, fill
from heartbreaker.seed_data.stories import storybook


def rename_angles(story: Story, rows: Iterable[Encounter], was: PlotParts, now: PlotParts) -> None:
    """Those that the table has yet to read, unsaved, and those that undoing a draft brings back."""
    own = dict(story.campaign.prompts.values_list("key", "text"))

    def renamed(notes: str, prompt: str) -> str:
        # What a GM's prompt spells out was typed. Once it is removed, any of its words may be.
        known = prompt in own or storybook().angle(prompt)
        return _renamed(notes, was, now, own.get(prompt, "")) if known else notes

    for row in rows:
        if row.drafted_text and not (row.played or row.revealed):
            row.notes = renamed(row.notes, row.prompt)
    for earlier in EarlierDraft.objects.filter(encounter__story=story):
        if text := earlier.text:
            earlier.text = text | {"notes": renamed(text["notes"], text["prompt"])}
            earlier.save(update_fields=["text"])


def rename_endings(scene: Scene, told: Collection[str], was: PlotParts, now: PlotParts) -> None:
    """But for one that is `told`. The other still may be, after an undo or a further conflict."""
    read = [*Scene.PUBLIC, *(name for name in Scene.ENDINGS if name in told)]
    shown = " ".join(getattr(scene, name) for name in read)
    for name in set(Scene.ENDINGS).difference(scene.typed.split(), told):
        setattr(scene, name, _renamed(getattr(scene, name), was, now, shown))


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
