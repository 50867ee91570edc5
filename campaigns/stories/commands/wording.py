"""Drafted text follows the plot, where the GM has not touched it nor the table seen it."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from django.db.models import Q

from campaigns.chronicle.queries.clashes import scenes_over
from campaigns.models.campaign import Membership
from campaigns.models.story import Encounter, Scene, Story
from campaigns.models.tracking import untracked
from campaigns.stories.queries.ideas import backdrop_of, prompts_of, subject_of
from campaigns.stories.queries.plots import plot_of
from heartbreaker.rules.prep.plots import PlotParts
from heartbreaker.rules.prep.scripts import Script, Sketch, Writer
from heartbreaker.seed_data.stories import storybook

PREP = ("title", "notes", "prompt", "stones", "scene", "place", "drafted_text", "drafted_stones")
ENDINGS = ("won", "lost")
# How a scene is told afterwards keeps the names that it showed.
SETTLED = (*Scene.PUBLIC, *ENDINGS)


def follow_plot(
    actor: Membership, story: Story, only: Collection[int] | None = None, seen: Collection[int] = ()
) -> None:
    """Words every drafted scene again, or `only` those with these ids, some perhaps once `seen`."""
    scenes = list(story.scenes.all())
    rows = list(story.encounters.filter(lapsed=False).select_related("character"))
    fought = fought_in_sight(story)
    open_to_us = {s.pk for s in scenes if only is None or s.pk in only}
    seen = fought if only is None else seen
    over = scenes_over(s for s in scenes if s.pk in seen or s.pk in fought)
    write_out(actor, story, plot_of(actor, story)[1], scenes, rows, open_to_us, seen, over)
    save_prep([scene for scene in scenes if scene.pk in open_to_us], rows)


def write_out(
    actor: Membership,
    story: Story,
    plot: PlotParts,
    scenes: Sequence[Scene],
    rows: Sequence[Encounter],
    open_to_us: Collection[int],
    seen: Collection[int] = (),
    over: Mapping[int, bool] | None = None,
) -> None:
    """Changes the rows, and does not save them. A scene that was `seen` counts as revealed.

    One that is `over` keeps its words, but for a clue that may yet be told.
    """
    book, party = storybook(), story.participants.values_list("character__name", flat=True)
    writer = Writer(
        plot, book, party=list(party), own=prompts_of(actor), backdrop=backdrop_of(story)
    )
    woven = defaultdict(list)
    for row in sorted(rows, key=lambda row: row.place):
        woven[row.scene_id].append(row)
    for scene in (scene for scene in scenes if scene.prompt in book.scenes):
        shown = scene.revealed or scene.pk in seen
        script = writer.script(_sketch(scene, woven[scene.pk], shown))
        if scene.pk not in open_to_us:
            continue
        settled = set(SETTLED if shown else ())
        if over and scene.pk in over:
            told = over[scene.pk] and scene.revealed
            settled = set(script.words) if told else script.words.keys() - {"clue"}
        _take_words(scene, woven[scene.pk], script, settled)


def save_prep(scenes: Sequence[Scene], rows: Sequence[Encounter]) -> None:
    with untracked():
        for scene in scenes:
            scene.save()
        for row in rows:
            row.save(update_fields=PREP)


def fought_in_sight(story: Story) -> set[int]:
    """An encounter can be fought alone while its scene is still secret."""
    shown_then = Q(events__kind="conflict.opened", events__data__has_key="scene")
    conflicts = story.conflicts.filter(Q(scene__revealed=True) | shown_then)
    return set(conflicts.values_list("scene", flat=True))


def told_by(story: Story) -> dict[int, tuple[str, ...]]:
    """By id, the fields that the table reads of each scene that is showing and over."""
    fought = story.scenes.filter(pk__in=fought_in_sight(story))
    showing = {scene.pk for scene in fought if scene.revealed}
    over = scenes_over(fought).items()
    return {pk: ("won", "clue") if won else ("lost",) for pk, won in over if pk in showing}


def keep_told(scene: Scene) -> None:
    """Before it leaves the table's sight. What it has told then stays, as typed words do."""
    told = told_by(scene.story).get(scene.pk, ())
    scene.typed = " ".join(sorted({*told, *scene.typed.split()}))


def _sketch(scene: Scene, rows: list[Encounter], shown: bool) -> Sketch:
    settled = Scene.PUBLIC if shown else scene.typed.split()
    return Sketch(
        storybook().scenes[scene.prompt],
        scene.spot_number,
        scene.clue_number,
        lead=rows[0].character.name if rows else "one of you",
        angles={row.pk: (subject_of(row), row.prompt) for row in rows if row.drafted_text},
        typed={name: getattr(scene, name) for name in ("spot", "foe") if name in settled},
    )


def _take_words(scene: Scene, rows: list[Encounter], script: Script, settled: set[str]) -> None:
    for name in script.words.keys() - settled - set(scene.typed.split()):
        setattr(scene, name, script.words[name])
    for row in rows:
        if (angle := script.angles.get(row.pk)) and not (row.played or row.revealed):
            row.title, row.notes = angle.title, angle.text
