"""What the table's forms post to during a conflict."""

from campaigns.core.access import require_gm, within
from campaigns.models.campaign import Membership
from campaigns.models.conflict import Conflict
from campaigns.models.story import Scene, Story
from campaigns.stories.queries.scenes import shown_by_revealing
from campaigns.stories.queries.state import any_played
from campaigns.table import forms
from campaigns.table.commands import casting, drawing, opening, resolving, scenes
from campaigns.table.queries import conflicts
from campaigns.table.queries.running import scenes_to_play
from heartbreaker.rules.ratings import Token
from heartbreaker.web.posted import Posted


def open_conflict(posted: Posted, viewer: Membership, story: Story) -> None:
    require_gm(viewer, "open a conflict")
    encounters = posted.numbers("encounter")
    posted.require_shown(any_played(story, encounters))
    opening.open_conflict(
        actor=viewer,
        story=story,
        against=forms.oppositions(posted),
        encounters=encounters,
        scene=posted.maybe_number("scene"),
        **posted.valid(forms.OpeningForm),
    )


def play_scene(posted: Posted, viewer: Membership, story: Story) -> None:
    """As planned, unless the form says that it has `adjusted` who faces what."""
    require_gm(viewer, "play a scene")
    pk, adjusted = posted.maybe_number("scene"), posted.flag("adjusted")
    # Even a revealed scene: its encounters say who is opposed, and its old title may be a secret.
    if pk and (scene := within(viewer.campaign_id, Scene, pk)):
        posted.require_shown(*shown_by_revealing(viewer, scene))
    for each in scenes_to_play(viewer, story) if pk and not adjusted else ():
        if each.id == pk:
            posted.require_shown(each.against)
    scenes.play_scene(
        actor=viewer,
        story=story,
        scene=pk,
        against=forms.oppositions(posted) if adjusted else None,
        **posted.valid(forms.OpeningForm),
    )


def spend_stones(posted: Posted, viewer: Membership, conflict: Conflict) -> None:
    against = forms.opposition(posted, posted.number("character"))
    opening.spend_stones(actor=viewer, conflict=conflict, against=against)


def draw_on_trait(posted: Posted, viewer: Membership, conflict: Conflict) -> None:
    """One box holds the reason, which may come before the tap or, by `explain`, after it."""
    if die := posted.maybe_number("explain"):
        posted.require_shown_in_fields(base_die=die)
        who, why = posted.number("character"), posted.text("why")
        drawing.explain_draw(actor=viewer, conflict=conflict, character=who, why=why, die=die)
        return
    drawing.draw(
        actor=viewer,
        conflict=conflict,
        character=posted.number("character"),
        trait=posted.number("trait"),
        die=posted.maybe_number("die"),
        why=posted.text("why"),
    )


def cast_from_hand(posted: Posted, viewer: Membership, conflict: Conflict) -> None:
    """The button tapped is named for what is cast. A die's carries the die that it replaces."""
    kind = next(filter(posted.has, Token), None) or posted.choice("kind", Token)
    casting.cast(
        actor=viewer,
        conflict=conflict,
        character=posted.number("character"),
        target=posted.number("target"),
        kind=kind,
        replace=posted.maybe_number(kind),
        die=posted.maybe_number("die") if kind is Token.CHAOS else None,
    )


def take_stand(posted: Posted, viewer: Membership, conflict: Conflict) -> None:
    character, cost = posted.number("character"), posted.maybe_number("cost")
    drawing.stand(actor=viewer, conflict=conflict, character=character, cost=cost)


def resolve_conflict(posted: Posted, viewer: Membership, conflict: Conflict) -> None:
    character, spare = posted.maybe_number("character"), posted.number("spare", 0)
    for side in conflicts.conflict(viewer, conflict).against:
        if side.standing and not side.resolved and character in (None, side.character):
            posted.require_shown(side.character, side.cost)
    resolving.resolve(
        actor=viewer,
        conflict=conflict,
        character=character,
        spare=spare,
        narration=posted.text("narration"),
    )


def void_conflict(posted: Posted, viewer: Membership, conflict: Conflict) -> None:
    resolving.void_conflict(actor=viewer, conflict=conflict)
