"""What the table's forms post to during a conflict."""

from campaigns.models.campaign import Membership
from campaigns.models.conflict import Conflict
from campaigns.models.story import Story
from campaigns.table.commands import casting, drawing, opening, resolving
from campaigns.table.commands.opening import Opposition
from heartbreaker.rules.ratings import Token
from heartbreaker.web.posted import Posted


def open_conflict(posted: Posted, viewer: Membership, story: Story) -> None:
    """Each `character` has its own `stones-ID`, and `dice-ID` when they are typed in."""
    opening.open_conflict(
        actor=viewer,
        story=story,
        against=[_against(posted, pk, f"-{pk}") for pk in posted.numbers("character")],
        encounters=posted.numbers("encounter"),
        scene=posted.maybe_number("scene"),
        title=posted.text("title"),
        stakes=posted.text("stakes"),
    )


def spend_stones(posted: Posted, viewer: Membership, conflict: Conflict) -> None:
    against = _against(posted, posted.number("character"))
    opening.spend_stones(actor=viewer, conflict=conflict, against=against)


def draw_on_trait(posted: Posted, viewer: Membership, conflict: Conflict) -> None:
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
    resolving.resolve(
        actor=viewer,
        conflict=conflict,
        character=character,
        spare=spare,
        narration=posted.text("narration"),
    )


def void_conflict(posted: Posted, viewer: Membership, conflict: Conflict) -> None:
    resolving.void_conflict(actor=viewer, conflict=conflict)


def _against(posted: Posted, character: int, suffix: str = "") -> Opposition:
    """Typed faces say by themselves how many stones they are."""
    faces = posted.faces(f"dice{suffix}")
    return Opposition(character, posted.number(f"stones{suffix}", len(faces)), faces)
