"""Whether a character's player may keep its Life and its stories by themselves just now."""

from campaigns.core import control
from campaigns.core.queries.events import events_about
from campaigns.models.campaign import Membership
from characters.models import Character
from characters.queries.values import sheet_of
from heartbreaker.rules.errors import Refusal


def off_honour(viewer: Membership, character: Character) -> Refusal | None:
    """Why not."""
    if not viewer.campaign.rules.honour:
        detail = "In this campaign Life is lost, and stories end, only at the table."
        return Refusal("no_honour", detail, rule="honour")
    if refusal := control.out_of_play(character):
        return refusal
    if story := control.running_story(character):
        detail = f"{character.name} is in “{story.title}”, which is played at the table."
        return Refusal("in_story", detail, rule="honour")
    return None


def last_ending(viewer: Membership, character: Character) -> int:
    """The `seq` of the latest story that they ended by themselves, or 0."""
    ended = events_about(viewer, character).filter(kind="character.story_ended", undone=False)
    return ended.values_list("seq", flat=True).first() or 0


def on_last_box(viewer: Membership, character: Character) -> bool:
    return not off_honour(viewer, character) and sheet_of(character).life.unchecked == 1
