"""Drafted text follows the plot, where the GM has not touched it nor the table seen it."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from campaigns.chronicle.queries.outcomes import fought_in_sight, scenes_over
from campaigns.models.campaign import Membership
from campaigns.models.story import Encounter, Scene, Story
from campaigns.models.tracking import untracked
from campaigns.stories.commands.renaming import rename_angles, rename_endings
from campaigns.stories.queries.ideas import backdrop_of, prompts_of, subject_of
from campaigns.stories.queries.plots import plot_of
from heartbreaker.rules.prep.plots import PlotParts
from heartbreaker.rules.prep.scripts import Script, Sketch, Writer
from heartbreaker.seed_data.stories import storybook

PREP = ("title", "notes", "prompt", "stones", "scene", "place", "drafted_text", "drafted_stones")
# How a scene is told afterwards keeps the names that it showed.
SETTLED = (*Scene.PUBLIC, *Scene.ENDINGS)


def follow_plot(
    actor: Membership,
    story: Story,
    only: Collection[int] | None = None,
    was: PlotParts | None = None,
    seen: Collection[int] = (),
) -> None:
    """Words every drafted scene again, or `only` those with these ids.

    With what the plot `was`, it is the plot that has changed and not these scenes. Any that the
    table has fought in, or has otherwise `seen`, then counts as revealed.
    """
    scenes, rows = list(story.scenes.all()), list(story.encounters.select_related("character"))
    chosen = [scene for scene in scenes if only is None or scene.pk in only]
    plot, fought = plot_of(actor, story)[1], fought_in_sight(story).union(seen)
    over = scenes_over(scene for scene in scenes if scene.pk in fought)
    if was and was.slots != plot.slots:
        if only is None:
            rename_angles(story, rows, was, plot)
        for scene in (scene for scene in chosen if scene.prompt in storybook().scenes):
            rename_endings(scene, _told(scene, over), was, plot)
    settled = {pk: set(SETTLED) for pk in fought if was}
    for scene in (scene for scene in scenes if scene.pk in over):  # A clue may yet be told.
        settled[scene.pk] = {*Scene.PUBLIC, *Scene.SECRET} - {"clue"} | {*_told(scene, over)}
    current = [row for row in rows if not row.lapsed]
    write_out(actor, story, plot, scenes, current, [scene.pk for scene in chosen], settled)
    save_prep(chosen, rows)


def write_out(
    actor: Membership,
    story: Story,
    plot: PlotParts,
    scenes: Sequence[Scene],
    rows: Sequence[Encounter],
    open_to_us: Collection[int],
    settled: Mapping[int, Collection[str]],
) -> None:
    """Changes the rows, unsaved. A field stays if it is typed, showing, or in `settled` by id."""
    book, party = storybook(), story.participants.values_list("character__name", flat=True)
    writer = Writer(
        plot, book, party=list(party), own=prompts_of(actor), backdrop=backdrop_of(story)
    )
    woven = defaultdict(list)
    for row in sorted(rows, key=lambda row: row.place):
        woven[row.scene_id].append(row)
    for scene in (scene for scene in scenes if scene.prompt in book.scenes):
        showing = SETTLED if scene.revealed else ()
        kept = {*scene.typed.split(), *showing, *settled.get(scene.pk, ())}
        script = writer.script(_sketch(scene, woven[scene.pk], kept))
        if scene.pk in open_to_us:
            _take_words(scene, woven[scene.pk], script, kept)


def save_prep(scenes: Sequence[Scene], rows: Sequence[Encounter]) -> None:
    with untracked():
        for scene in scenes:
            scene.save()
        for row in rows:
            row.save(update_fields=PREP)


def keep_told(scene: Scene) -> None:
    """Before it leaves the table's sight. What it has told then stays, as typed words do."""
    if scene.revealed:
        over = scenes_over(scene.story.scenes.filter(pk__in=fought_in_sight(scene.story)))
        scene.typed = " ".join(sorted({*_told(scene, over), *scene.typed.split()}))


def _told(scene: Scene, over: Mapping[int, bool]) -> tuple[str, ...]:
    """The fields that the table reads of a scene that is showing and over."""
    if not scene.revealed or scene.pk not in over:
        return ()
    return ("won", "clue") if over[scene.pk] else ("lost",)


def _sketch(scene: Scene, rows: list[Encounter], kept: set[str]) -> Sketch:
    return Sketch(
        storybook().scenes[scene.prompt],
        scene.spot_number,
        scene.clue_number,
        lead=rows[0].character.name if rows else "one of you",
        angles={row.pk: (subject_of(row), row.prompt) for row in rows if row.drafted_text},
        typed={name: getattr(scene, name) for name in ("spot", "foe") if name in kept},
    )


def _take_words(scene: Scene, rows: list[Encounter], script: Script, kept: set[str]) -> None:
    for name in script.words.keys() - kept:
        setattr(scene, name, script.words[name])
    for row in rows:
        if (angle := script.angles.get(row.pk)) and not (row.played or row.revealed):
            row.title, row.notes = angle.title, angle.text
