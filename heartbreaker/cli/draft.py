"""What `heartbreaker plan --draft` prints: a story, as Markdown."""

from collections.abc import Iterator, Sequence

from heartbreaker.rules.prep.contests import by_character
from heartbreaker.rules.prep.frames import Frame
from heartbreaker.rules.prep.one_shot import OneShot
from heartbreaker.rules.prep.outlines import Outline
from heartbreaker.rules.prep.pace import Pace, duration
from heartbreaker.rules.prep.plots import PART_NAMES
from heartbreaker.rules.prep.scripts import Script
from heartbreaker.rules.prep.slots import escaped
from heartbreaker.rules.wording import counted


def as_markdown(story: OneShot, frame: Frame) -> str:
    blocks = [f"# {story.plot.kind.title()}: {escaped(story.plot.place)}"]
    told = (" ".join(text.split()) for text in (frame.setting, frame.premise) if text)
    blocks += [f"> {escaped(text)}" for text in told]
    blocks += [_summary(story), "## The plot, for the GM alone", "\n".join(_plot(story))]
    for number, (outline, script) in enumerate(story.scenes, 1):
        blocks += _scene(number, outline, script)
    return "\n\n".join(blocks)


def _summary(story: OneShot) -> str:
    minutes = sum(Pace().minutes(len(by_character(scene.threads))) for scene, _ in story.scenes)
    return (
        f"{counted(len(story.scenes), 'scene')}, in about {duration(minutes)}, with"
        f" {sum(story.stones)} of the pool’s {counted(story.pool, 'stone')}."
        f" The chance that anyone dies is {story.any_death:.0%}."
    )


def _plot(story: OneShot) -> Iterator[str]:
    plot = story.plot
    yield from (
        f"- **{label}:** {escaped(getattr(plot, part))}" for part, label in PART_NAMES.items()
    )
    yield "- **Doom**, a step for each scene that is lost:"
    for number, step in enumerate((plot.doom_1, plot.doom_2, plot.doom_3), 1):
        yield f"  {number}. {escaped(step)}"


def _scene(number: int, outline: Outline, script: Script) -> Sequence[str]:
    words = script.words
    labelled = {"Clue, if they win.": "clue", "If they lose.": "loss"}
    if not words["clue"]:
        labelled = {"If they win.": "won", "If they lose.": "lost"}
    return [
        f"## {number}. {words['title']}",
        f"*Against {escaped(words['foe'])} · {escaped(words['spot'])}*",
        f"> {words['notes']}",
        f"**At stake.** {words['stakes']}",
        f"**Secrets.** {words['secrets']}",
        "\n".join(_contests(outline, script)),
        *(f"**{label}** {words[name]}" for label, name in labelled.items()),
    ]


def _contests(outline: Outline, script: Script) -> Iterator[str]:
    for threads in by_character(outline.threads).values():
        stones = sum(outline.stones[thread.id] for thread in threads)
        yield f"- **{escaped(threads[0].subject.who)}**, {counted(stones, 'stone')}"
        for thread in threads:
            yield f"  - *{escaped(thread.subject.trait)}.* {script.angles[thread.id].text}"
