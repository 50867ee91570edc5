"""Playing a scene: its words go to the table, and its conflict opens as it was planned."""

from collections.abc import Sequence

from campaigns.core.access import require_gm_of, require_unpaused
from campaigns.core.act import command, record
from campaigns.models.campaign import Membership
from campaigns.models.conflict import Conflict
from campaigns.models.event import Audience
from campaigns.models.story import Scene, Story
from campaigns.models.tracking import untracked
from campaigns.stories.commands.scenes import edit_scene, reveal_scene
from campaigns.stories.commands.wording import SETTLED, follow_plot
from campaigns.stories.queries.plans import chosen_encounters
from campaigns.stories.queries.state import require_running
from campaigns.table.commands import steps
from campaigns.table.commands.opening import Opposition, open_conflict
from campaigns.table.queries.running import SceneToPlay, scenes_to_play, up_next
from heartbreaker.rules.errors import Missing
from heartbreaker.rules.text import MAX_LINE

LABELS = {"title": "Title", "foe": "Foe", "stakes": "At stake"}


@command
def play_scene(
    *,
    actor: Membership,
    story: Story,
    scene: int | None = None,
    against: Sequence[Opposition] | None = None,
    title: str = "",
    foe: str = "",
    stakes: str = "",
) -> Conflict | None:
    """Without `scene`, the next one. What is not given is taken from the plan.

    A scene that opposes nobody is only shown, and has no conflict.
    """
    require_gm_of(actor, story, "play a scene")
    require_running(story)
    require_unpaused(actor)
    chosen = _chosen(actor, story, scene)
    row = story.scenes.get(pk=chosen.id)
    if not row.revealed:
        _reword(actor, row, title=title, foe=foe, stakes=stakes)
        title = foe = stakes = ""
        reveal_scene(actor=actor, scene=row)
    planned = [Opposition(each.character, each.stones) for each in chosen.against]
    if against is None and not planned:
        return None
    against = planned if against is None else against
    present = {each.character for each in against}
    woven = chosen_encounters(story, chosen.encounters)
    return open_conflict(
        actor=actor,
        story=story,
        against=against,
        encounters=[each.pk for each in woven if each.character_id in present],
        scene=row.pk,
        title=title or row.title,
        foe=foe or row.foe,
        stakes=stakes or _in_a_line(row.stakes),
    )


def _reword(actor: Membership, scene: Scene, **given: str) -> None:
    """Before it is shown, since the words that were typed over may be the very secret."""
    new = {name: text for name, text in given.items() if text not in ("", getattr(scene, name))}
    if lost := {name: was for name in new if (was := getattr(scene, name))}:
        lines = (f"{LABELS[name]}: {was}" for name, was in lost.items())
        text = "\n".join([f"{actor.name} played a scene in other words. Its plan said:", *lines])
        record("prep.changed", text, data={"plan": lost}, audience=Audience.GM, story=scene.story)
    if new:
        with untracked():
            words = _behind_the_plot(actor, scene) | new if "foe" in new else new
            edit_scene(actor=actor, scene=scene, seen=None, **words)
        scene.refresh_from_db()


def _behind_the_plot(actor: Membership, scene: Scene) -> dict[str, str]:
    """Words that stayed when the plot changed. They must not catch up as they are being shown."""
    was = {name: getattr(scene, name) for name in SETTLED}
    follow_plot(actor, scene.story, only=[scene.pk])
    scene.refresh_from_db()
    return {name: text for name, text in was.items() if text != getattr(scene, name)}


def _chosen(actor: Membership, story: Story, pk: int | None) -> SceneToPlay:
    left = scenes_to_play(actor, story)
    if pk is None:
        if scene := up_next(story, left):
            return scene
        raise steps.refusal("no_scene_left", "No scene is left to play.")
    if scene := next((each for each in left if each.id == pk), None):
        return scene
    if story.scenes.filter(pk=pk).exists():
        raise steps.refusal("scene_played", "That scene has already been played.")
    raise Missing("There is no such scene in this story.")


def _in_a_line(prose: str) -> str:
    """A scene's stakes may run to paragraphs, which the table reads in the scene itself."""
    line = " ".join(prose.split())
    return line if len(line) <= MAX_LINE else f"{line[: MAX_LINE - 1]}…"
