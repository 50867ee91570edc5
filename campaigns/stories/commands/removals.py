"""Bringing back a scene that was removed."""

from dataclasses import replace

from campaigns.core.act import command
from campaigns.core.commands.handing_back import take_up
from campaigns.models.campaign import Membership
from campaigns.models.event import Event
from campaigns.models.story import Scene, Story
from campaigns.models.tracking import untracked
from campaigns.stories.commands.encounters import MAX_PLANNED
from campaigns.stories.commands.scenes import add_scene, put_in_order
from campaigns.stories.commands.wording import follow_plot, save_prep
from campaigns.stories.queries.plots import plot_of
from campaigns.stories.queries.removals import (
    allotted_by,
    drafted_from,
    fought_in,
    names_then,
    removals,
    removed_by,
    was_revealed,
)
from heartbreaker.rules.errors import Missing
from heartbreaker.rules.prep.drafting import Beat
from heartbreaker.seed_data.stories import storybook

MAX_STORED_NUMBER = 32_767


@command
def restore_scene(*, actor: Membership, story: Story, event: int) -> Scene:
    """Hidden, in its old place, and with those of its encounters that have found no other scene."""
    if not (line := removals(actor, story).filter(seq=event).first()):
        raise Missing("That scene is not among the removed ones. It may be back already.")
    was, others = removed_by(line), list(story.scenes.all())
    loose = set(story.encounters.filter(scene=None, lapsed=False).values_list("pk", flat=True))
    held = [pk for pk in was.encounters if pk in loose]
    scene = add_scene(actor=actor, story=story, encounters=held, **was.words)
    take_up(scene, line)
    fought = fought_in(line) & set(story.conflicts.filter(scene=None).values_list("pk", flat=True))
    with untracked():
        story.conflicts.filter(pk__in=fought).update(scene=scene)
    cast = set(story.participants.values_list("character", flat=True))
    for character, stones in allotted_by(line).items():
        if character in cast and 0 <= stones <= MAX_PLANNED:
            scene.allotments.create(character_id=character, stones=stones)
    second_climax = was.beat == Beat.CLIMAX and any(each.beat == was.beat for each in others)
    if was.beat in list(Beat) and not second_climax:
        scene.beat = was.beat
        scene.save()
    others.insert(max(was.number - 1, 0), scene)
    put_in_order(others)
    _follow_the_plot_again(actor, scene, line)
    del line.data["removed"]
    line.save(update_fields=["data"])
    return scene


def _follow_the_plot_again(actor: Membership, scene: Scene, line: Event) -> None:
    """Or else a name that the GM has typed over would be shown with it."""
    kept = drafted_from(line)
    numbers = (kept["spot_number"], kept["clue_number"])
    if kept["prompt"] in storybook().scenes and all(0 <= n <= MAX_STORED_NUMBER for n in numbers):
        for name, value in kept.items():
            setattr(scene, name, value)
        save_prep([scene], [])
        was = replace(plot_of(actor, scene.story)[1], **names_then(line))
        seen = [scene.pk] if was_revealed(line) else []
        follow_plot(actor, scene.story, only=[scene.pk], was=was, seen=seen)
        scene.refresh_from_db()
