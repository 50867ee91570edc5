"""Ending a story, which pays Rewards, and abandoning one, which does not."""

from collections.abc import Collection

from django.utils import timezone

from campaigns.chronicle.commands import narrate
from campaigns.core.access import require_gm
from campaigns.core.act import command, record
from campaigns.core.news import abandoning
from campaigns.models.campaign import Membership
from campaigns.models.event import Undo
from campaigns.models.plot import Plot
from campaigns.models.story import Participant, Story
from campaigns.stories.commands.encounters import record_prep
from campaigns.stories.queries.endings import Ending, ending
from campaigns.stories.queries.state import require_unfinished
from campaigns.table.commands.resolving import void_open_conflicts
from characters.commands.storing import pay, refresh_boxes
from characters.models import Character
from heartbreaker.rules.errors import Invalid, Refusal
from heartbreaker.rules.text import one_line
from heartbreaker.rules.wording import counted


@command
def end_story(
    *,
    actor: Membership,
    story: Story,
    confirm_unplayed: bool = False,
    leave_out: Collection[int] = (),
    narration: str = "",
    fate: Plot.Fate = Plot.Fate.UNKNOWN,
    villain: str = "",
) -> None:
    """A `fate` names the villain to the table: as `villain`, or else as the preview does."""
    preview = ending(actor, story)
    _check(preview, confirm_unplayed, leave_out)
    cast = _close(story, Story.Status.ENDED)
    text = f"“{story.title}” came to its end, and every box but Life was refreshed."
    data = {"title": story.title, "unplayed": len(preview.unplayed)}
    if fate:
        data |= {
            "fate": str(fate),
            "villain": one_line(villain.strip() or preview.villain, "villain"),
        }
    Plot.objects.filter(story=story).update(fate=fate)
    ended = record("story.ended", text, data=data, undo=Undo.GM, characters=cast, story=story)
    narrate(actor, ended, narration)
    named = one_line(villain, "villain", required=False)
    if named not in ("", preview.villain):  # For after an undo, or with no fate to tell.
        record_prep(actor, story, f"called the villain of “{story.title}” “{named}” at its end")
    awards = {due.character: due.points for due in preview.awards if due.character not in leave_out}
    for part in story.participants.select_related("character", "story"):
        if points := awards.get(part.character_id):
            _award(part, points)


@command
def abandon_story(*, actor: Membership, story: Story) -> None:
    """A draft can be given up too, which touches no sheet."""
    require_gm(actor, "abandon a story")
    require_unfinished(story)
    abandoning.send(None, story=story)
    void_open_conflicts(story)
    cast = _close(story, Story.Status.ABANDONED)
    text = f"{actor.name} abandoned “{story.title}”. It paid no Rewards."
    data = {"title": story.title}
    record("story.abandoned", text, data=data, undo=Undo.GM, characters=cast, story=story)


def settle_held_rewards(character: Character) -> None:
    """Once a character has left death's door: the spared are paid, and the dead are not."""
    for part in character.parts.filter(held__gt=0).select_related("story"):
        part.character, points, part.held = character, part.held, 0
        part.save()
        if part.living:
            _award(part, points)


def _check(preview: Ending, confirm_unplayed: bool, leave_out: Collection[int]) -> None:
    if preview.conflict_open:
        detail = "A story cannot end while a conflict is open. Resolve it or call it off first."
        raise Refusal("conflict_open", detail, rule="rewards")
    if set(leave_out) - {due.character for due in preview.awards}:
        raise Invalid("not_in_story", "Only the story’s cast can be left out.", field="leave_out")
    if preview.unplayed and not confirm_unplayed:
        unplayed = counted(len(preview.unplayed), "required encounter")
        detail = f"The story has {unplayed} still to play. Confirm that it ends even so."
        raise Refusal("unplayed_encounters", detail, rule="rewards", field="confirm_unplayed")


def _close(story: Story, status: Story.Status) -> list[Character]:
    parts = list(story.participants.select_related("character")) if story.is_running else []
    refresh_boxes(part.character for part in parts if part.living)
    story.status, story.ended_at = status, timezone.now()
    story.save()
    return [part.character for part in parts]


def _award(part: Participant, points: int) -> None:
    character, story, amount = part.character, part.story, counted(points, "Reward point")
    if character.status == Character.Status.AT_DEATHS_DOOR:
        part.held = points
        kind, text = "rewards.held", f"{character.name} will earn {amount} if spared."
        tale = text
    else:
        part.award = points
        pay(character, points, f"The end of “{story.title}”", story)
        kind, text = "rewards.paid", f"{character.name} earned {amount} for “{story.title}”."
        tale = f"{character.name} earned {amount}."
    part.save()
    data = {"character": character.pk, "points": points, "tale": tale}
    record(kind, text, data=data, characters=[character], story=story)
