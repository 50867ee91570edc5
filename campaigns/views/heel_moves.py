"""What the forms on a game of Achilles' Heel do."""

from typing import Any

from django.db import transaction

from campaigns.commands.heel import play, seating, slips
from campaigns.commands.heel.narration import narrate
from campaigns.commands.heel.slips import SlipEdit
from campaigns.models.campaign import Membership
from campaigns.models.heel import Heel
from campaigns.web import routes
from campaigns.web.posted import Posted
from heartbreaker.rules.heel.table import ROLES, SLIPS
from heartbreaker.rules.heel.telling import PARTS


@routes.action("heel/<int:pk>/sit/", on=Heel)
def heel_sit(posted: Posted, viewer: Membership, game: Heel) -> None:
    seating.take_seat(actor=viewer, game=game, persona=posted.text("persona"))


@routes.action("heel/<int:pk>/reentry/", on=Heel)
def heel_reentry(posted: Posted, viewer: Membership, game: Heel) -> None:
    seating.issue_way_back(actor=viewer, game=game)


@routes.action("heel/<int:pk>/persona/", on=Heel)
def heel_persona(posted: Posted, viewer: Membership, game: Heel) -> None:
    role, persona = posted.choice("role", ROLES), posted.text("persona")
    seating.rename_persona(actor=viewer, game=game, role=role, persona=persona)


@routes.action("heel/<int:pk>/slips/", on=Heel, name="heel_slips")
@transaction.atomic
def save_slips(posted: Posted, viewer: Membership, game: Heel) -> None:
    """Every button under the slips saves them first, so that what is dealt is what was typed."""
    slips.write_slips(actor=viewer, game=game, edits=_edits(posted))
    then = posted.text("then")
    if then in ("fill", "traits"):
        slips.fill_slips(actor=viewer, game=game, from_traits=then == "traits")
    elif then == "deal":
        play.deal(actor=viewer, game=game)


@routes.action("heel/<int:pk>/draw/", on=Heel)
def heel_draw(posted: Posted, viewer: Membership, game: Heel) -> None:
    play.draw(actor=viewer, game=game, **_move(posted))


@routes.action("heel/<int:pk>/stake/", on=Heel)
def heel_stake(posted: Posted, viewer: Membership, game: Heel) -> None:
    first = posted.number("tokens")
    tokens = (first, posted.number("of") - first)
    play.stake(actor=viewer, game=game, tokens=tokens, **_move(posted))


@routes.action("heel/<int:pk>/pick/", on=Heel)
def heel_pick(posted: Posted, viewer: Membership, game: Heel) -> None:
    play.pick(actor=viewer, game=game, slip=posted.number("slip"), **_move(posted))


@routes.action("heel/<int:pk>/strike/", on=Heel)
def heel_strike(posted: Posted, viewer: Membership, game: Heel) -> None:
    play.strike(actor=viewer, game=game, **_move(posted))


@routes.action("heel/<int:pk>/narrate/", on=Heel)
def heel_narrate(posted: Posted, viewer: Membership, game: Heel) -> None:
    part, number = posted.choice("part", PARTS), posted.number("number", 0)
    narrate(actor=viewer, game=game, part=part, number=number, text=posted.text("text"))


@routes.action("heel/<int:pk>/concede/", on=Heel)
def heel_concede(posted: Posted, viewer: Membership, game: Heel) -> None:
    play.concede(actor=viewer, game=game, role=posted.choice("role", ROLES))


@routes.action("heel/<int:pk>/abandon/", on=Heel)
def heel_abandon(posted: Posted, viewer: Membership, game: Heel) -> None:
    play.abandon(actor=viewer, game=game)


def _move(posted: Posted) -> dict[str, Any]:
    return {"text": posted.text("text"), "step": posted.maybe_number("step")}


def _edits(posted: Posted) -> list[SlipEdit]:
    sent = (number for number in SLIPS if posted.has(f"slip_{number}"))
    return [SlipEdit(n, posted.text(f"slip_{n}"), posted.text(f"was_{n}")) for n in sent]
