"""A story from its frame to its end, a scene at each call."""

from collections.abc import Sequence

from campaigns.clocks.commands import advance_doom
from campaigns.clocks.queries import doom_of
from campaigns.computer import queries
from campaigns.computer.commands import sealing, telling
from campaigns.computer.commands.drafting import as_computer, draft_anew, draft_the_rest, sealed_of
from campaigns.core.access import require_gm, require_unpaused
from campaigns.core.act import command, record
from campaigns.models.campaign import Membership
from campaigns.models.conflict import Conflict
from campaigns.models.plot import Plot
from campaigns.models.sealed import SealedDraft
from campaigns.models.story import Encounter, Scene, Story
from campaigns.models.tracking import untracked
from campaigns.stories.commands import endings, stories
from campaigns.stories.commands.scenes import reveal_scene
from campaigns.stories.queries.state import require_unfinished
from campaigns.table.commands import resolving, steps
from campaigns.table.commands.opening import Opposition
from campaigns.table.commands.scenes import play_scene
from campaigns.table.commands.sessions import evening
from campaigns.table.queries.running import scenes_to_play
from heartbreaker.rules import planner
from heartbreaker.rules.computer_gm import Step, next_step
from heartbreaker.rules.errors import Refusal
from heartbreaker.rules.prep.drafting import Beat
from heartbreaker.rules.prep.kinds import Danger


@command
def frame_for_computer(
    *,
    actor: Membership,
    title: str,
    setting: str = "",
    premise: str = "",
    characters: Sequence[int] = (),
    danger: Danger = Danger.FAIR,
) -> Story:
    story = stories.frame_story(
        actor=actor, title=title, setting=setting, premise=premise, characters=characters
    )
    planner.require_room(story.encounters.count(), by_computer=True)
    story.gm, story.danger = Story.Gm.COMPUTER, danger
    story.save()
    if story.pool:
        with as_computer(story) as computer:
            draft_anew(computer, sealed_of(story))
    return story


@command
def call_next(*, actor: Membership, story: Story) -> None:
    """Starts the story if need be, then opens the next scene's conflict, or ends the story."""
    queries.require_in_cast(actor, story, "call for the next scene")
    require_unfinished(story)
    require_unpaused(actor)
    if queries.is_rolling(story):
        detail = "This scene is still being played. The next comes once everyone has stopped."
        raise Refusal("conflict_open", detail, rule="computer")
    # An undo can leave everyone stopped, with no stop for the computer to have answered.
    if conflict := story.conflicts.filter(status=Conflict.Status.OPEN).first():
        resolve_once_all_stand(conflict)
        return
    sealed = sealed_of(story)
    with as_computer(story) as computer:
        if story.is_draft:
            stories.start_story(actor=computer, story=story)
            draft_anew(computer, sealed)
        _go_on(computer, sealed)


@command
def take_over(*, actor: Membership, story: Story) -> None:
    """The GM gets the plot and the scenes to come. Having seen them, they cannot give it back."""
    require_gm(actor, "take a story over")
    queries.require_computers(story)
    require_unfinished(story)
    sealing.unseal(sealed := sealed_of(story), to_come=True)
    sealed.delete()
    with untracked():
        story.gm = Story.Gm.PERSON
        story.save()
    text = f"{actor.name} took “{story.title}” over from the computer."
    record("story.taken_over", text, data={"title": story.title}, story=story)


def resolve_once_all_stand(conflict: Conflict) -> None:
    if conflict.contests.filter(resolved=False, standing=False).exists():
        return
    story, scene = conflict.story, conflict.scene
    with as_computer(story) as computer:
        resolving.resolve(actor=computer, conflict=conflict)
        if not scene:
            return
        sealed, won = sealed_of(story), queries.course_of(story).won[-1]
        sealing.show_scene(sealed, scene, sealing.TOLD[won])
        telling.outcome(computer, conflict, scene, won)
        if not won:
            step = doom_of(story).filled + 1
            sealing.show_plot(sealed, sealing.DOOM[:step])
            advance_doom(Story.objects.get(pk=story.pk))


def reseal(sealed: SealedDraft) -> None:
    """Leaves in the story's rows only what its course has brought to light."""
    story = sealed.story
    over = story.conflicts.filter(status=Conflict.Status.CLOSED).order_by("pk")
    won = dict(
        zip(over.values_list("scene", flat=True), queries.course_of(story).won, strict=False)
    )
    for scene in story.scenes.all():
        sealing.show_scene(sealed, scene, sealing.TOLD[won[scene.pk]] if scene.pk in won else ())
    sealing.show_plot(sealed, sealing.DOOM[: doom_of(story).filled])


def _go_on(computer: Membership, sealed: SealedDraft) -> None:
    story = sealed.story
    parts = list(story.participants.select_related("character"))
    able = [part.character for part in parts if part.in_play and part.character.in_play]
    unplayed = story.encounters.filter(lapsed=False, played=False)
    owed = list(unplayed.filter(character__in=able).order_by("place", "pk"))
    step = next_step(
        living=sum(part.living for part in parts),
        able=len(able),
        owed=len(owed),
        climax_played=story.conflicts.filter(scene__beat=Beat.CLIMAX).exists(),
    )
    if step is not Step.SCENE:
        _finish(computer, sealed, step)
        return
    # A scene whose conflict was undone is played again.
    scene = next((each.scene for each in owed if each.scene), None)
    if not scene:
        in_play = [part.character_id for part in parts if part.in_play]
        scene = _deal(computer, sealed, owed, list(unplayed.filter(character__in=in_play)))
    telling.scene(sealed, scene)
    play_scene(actor=computer, story=story, scene=scene.pk, against=_own_dice(computer, scene))


def _deal(
    computer: Membership, sealed: SealedDraft, owed: list[Encounter], awaited: list[Encounter]
) -> Scene:
    """What is to come is drafted again if anyone has joined or left since."""
    drafted = {int(pk) for scene in sealed.to_come for pk in scene["encounters"]}
    if not {each.pk for each in owed} <= drafted <= {each.pk for each in awaited}:
        draft_the_rest(computer, sealed)
    scene = sealing.deal(sealed, {each.pk for each in owed})
    assert scene, "A draft covers every encounter that is owed."
    reveal_scene(actor=computer, scene=scene)
    return scene


def _own_dice(computer: Membership, scene: Scene) -> list[Opposition] | None:
    """Where the table types its faces, the computer still rolls for itself."""
    if evening(computer).rules.dice != "typed":
        return None
    planned = next(each for each in scenes_to_play(computer, scene.story) if each.id == scene.pk)
    return [
        Opposition(each.character, each.stones, [steps.d6() for _ in range(each.stones)])
        for each in planned.against
    ]


def _finish(computer: Membership, sealed: SealedDraft, step: Step) -> None:
    story, course = sealed.story, queries.course_of(sealed.story)
    sealing.unseal(sealed, to_come=False)
    prevailed = step is Step.END and course.won[-1:] == [True]
    fate = Plot.Fate.DEFEATED if prevailed else Plot.Fate.ESCAPED
    telling.ending(story, course, step)
    if step is Step.END:
        endings.end_story(actor=computer, story=story, confirm_unplayed=True, fate=fate)
    else:
        Plot.objects.filter(story=story).update(fate=fate)
        endings.abandon_story(actor=computer, story=story)
