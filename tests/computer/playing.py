"""Players as the forecast assumes them: they draw until level, with two thirds of their boxes."""

from campaigns.computer.commands.running import call_next, frame_for_computer
from campaigns.models.conflict import Conflict
from campaigns.table.commands import deaths_door, drawing, steps
from characters.models import Character
from characters.queries.values import sheet_of
from heartbreaker.rules.prep.forecast import USUAL_SHARE

PREMISE = "We go down into the Barrow of Nine Stairs, where the Pale Sexton is digging a tenth."


def framed(*characters, danger="fair", premise=PREMISE):
    cast, actor = [each.pk for each in characters], characters[0].owner
    return frame_for_computer(
        actor=actor, title="The Tenth Stair", premise=premise, characters=cast, danger=danger
    )


def open_conflict_of(story):
    return story.conflicts.filter(status=Conflict.Status.OPEN).first()


def play_out(conflict, boxes):
    """`boxes` holds how many more each character is willing to check."""
    for contest in conflict.contests.select_related("character__owner"):
        who = contest.character
        own = {"actor": who.owner, "conflict": conflict, "character": who.pk}
        while boxes.get(who.pk) and steps.side_in(conflict, contest).short:
            trait = next(t for t in who.traits.exclude(category="life") if t.checked < t.boxes)
            drawing.draw(**own, trait=trait.pk)
            boxes[who.pk] -= 1
        drawing.stand(**own)
    for who in Character.objects.filter(contests__conflict=conflict, status="at_deaths_door"):
        deaths_door.die(actor=who.owner, character=who, confirm=True)


def willing(story):
    cast = [part.character for part in story.participants.all()]
    return {each.pk: int(sheet_of(each).usable_boxes * USUAL_SHARE) for each in cast}


def play_through(story, boxes=None):
    boxes = willing(story) if boxes is None else boxes
    for _ in range(40):
        call_next(actor=story.framed_by, story=story)
        if story.ended_at:
            return
        play_out(open_conflict_of(story), boxes)
    raise AssertionError("The story is stuck.")
