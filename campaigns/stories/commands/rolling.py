"""Rolling one drafted scene, or one angle, again."""

from collections.abc import Sequence
from random import Random

from campaigns.core.access import require_gm_of
from campaigns.core.act import command
from campaigns.models.campaign import Membership
from campaigns.models.story import Encounter, Scene
from campaigns.stories.commands.encounters import named, record_prep
from campaigns.stories.commands.wording import follow_plot, save_prep
from campaigns.stories.queries.drafts import chooser_for
from campaigns.stories.queries.ideas import subject_of
from campaigns.stories.queries.plots import plot_of
from heartbreaker.rules.errors import Refusal
from heartbreaker.rules.prep.drafting import Beat
from heartbreaker.seed_data.stories import storybook


@command
def roll_scene(*, actor: Membership, scene: Scene, seed: int | None = None) -> None:
    """Another trouble in the same place in the story, with the same cast, stones and clue."""
    require_gm_of(actor, scene.story, "roll a scene again")
    story, templates = scene.story, storybook().scenes
    if scene.prompt not in templates:
        raise Refusal("not_drafted", "Only a scene that was drafted from the plot can be rolled.")
    if scene.revealed or scene.conflicts.exists():
        raise Refusal("scene_seen", "The table has seen this scene, so it stays as it is.")
    others = [each for each in story.scenes.exclude(pk=scene.pk) if each.prompt in templates]
    chooser = chooser_for(actor, story, Random(seed))
    template = chooser.scene(
        plot_of(actor, story)[1].kind,
        Beat(scene.beat or Beat.RISING),
        [templates[each.prompt] for each in others],
        late=any(each.beat == Beat.TURN and each.position < scene.position for each in others),
        instead_of=scene.prompt,
    )
    taken = [(templates[each.prompt].spot, each.spot_number) for each in others]
    scene.prompt, scene.spot_number = template.key, chooser.spot(template, taken)
    scene.save()
    fit_angles(actor, scene, list(scene.encounters.filter(lapsed=False)), seed)
    record_prep(actor, story, f"rolled a scene again, and got “{scene.title}”", about=scene)


@command
def roll_angle(*, actor: Membership, encounter: Encounter, seed: int | None = None) -> None:
    require_gm_of(actor, encounter.story, "prepare an encounter")
    if not encounter.scene or encounter.scene.prompt not in storybook().scenes:
        raise Refusal("not_drafted", "Only an encounter in a drafted scene has an angle to roll.")
    if not _is_ours(encounter):
        detail = "Those words are your own, or the table has seen them. Take an idea instead."
        raise Refusal("own_words", detail)
    fit_angles(actor, encounter.scene, [encounter], seed)
    record_prep(actor, encounter.story, f"rolled another angle for {named(encounter)}")


def fit_angles(
    actor: Membership, scene: Scene, rows: Sequence[Encounter], seed: int | None = None
) -> None:
    """Gives these encounters angles on the scene's trouble, if it was drafted with one."""
    if not (template := storybook().scenes.get(scene.prompt)):
        return
    story, ours = scene.story, [row for row in rows if _is_ours(row)]
    chooser, villain = chooser_for(actor, story, Random(seed)), plot_of(actor, story)[1].villain
    beside = list(scene.encounters.values_list("prompt", flat=True))
    for row in ours:
        row.prompt = chooser.angle(template.trouble, subject_of(row), villain, beside, row.prompt)
        row.drafted_text = True
        beside.append(row.prompt)
    save_prep([], ours)
    follow_plot(actor, story, only=[scene.pk])
    scene.refresh_from_db()
    for row in ours:
        row.refresh_from_db()


def _is_ours(row: Encounter) -> bool:
    return not (row.revealed or row.played) and (row.drafted_text or not (row.title or row.notes))
