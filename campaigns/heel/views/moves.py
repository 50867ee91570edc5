"""What the forms on a game of Achilles' Heel do."""

from typing import Any

from django.db import transaction

from campaigns.heel.commands import play, seating, slips
from campaigns.heel.commands.narration import narrate
from campaigns.heel.commands.slips import SlipEdit
from campaigns.heel.forms import CaptionForm, PersonaForm, SlipsForm
from campaigns.heel.queries.board import board_of
from campaigns.heel.queries.reentry import way_back
from campaigns.models.campaign import Membership
from campaigns.models.heel import Heel
from heartbreaker.rules.heel.table import ROLES, SLIPS
from heartbreaker.rules.heel.telling import PARTS
from heartbreaker.web.posted import Posted


def heel_sit(posted: Posted, viewer: Membership, game: Heel) -> None:
    seating.take_seat(actor=viewer, game=game, persona=posted.text("persona"))


def heel_reentry(posted: Posted, viewer: Membership, game: Heel) -> None:
    posted.require_shown(bool(way_back(viewer, game).theirs))
    seating.issue_way_back(actor=viewer, game=game)


def heel_persona(posted: Posted, viewer: Membership, game: Heel) -> None:
    board_of(game).require_seat(viewer)
    role, persona = posted.choice("role", ROLES), posted.valid(PersonaForm)["persona"]
    seating.rename_persona(actor=viewer, game=game, role=role, persona=persona)


@transaction.atomic
def save_slips(posted: Posted, viewer: Membership, game: Heel) -> None:
    """Every button under the slips saves them first, so that what is dealt is what was typed."""
    board_of(game).require_seat(viewer)
    slips.write_slips(actor=viewer, game=game, edits=_edits(posted), settle=posted.text("settle"))
    then = posted.text("then")
    if then in ("fill", "traits"):
        slips.fill_slips(actor=viewer, game=game, from_traits=then == "traits")
    elif then == "deal":
        saved = {f"slip_{number}": text for number, text in board_of(game).slips.items()}
        untouched = {name: text for name, text in saved.items() if posted.edited(name) is None}
        posted.require_shown_in_fields(**untouched)
        play.deal(actor=viewer, game=game)


def heel_draw(posted: Posted, viewer: Membership, game: Heel) -> None:
    play.draw(actor=viewer, game=game, **_move(posted))


def heel_stake(posted: Posted, viewer: Membership, game: Heel) -> None:
    first = posted.number("tokens")
    tokens = (first, posted.number("of") - first)
    play.stake(actor=viewer, game=game, tokens=tokens, **_move(posted))


def heel_pick(posted: Posted, viewer: Membership, game: Heel) -> None:
    play.pick(actor=viewer, game=game, slip=posted.number("slip"), **_move(posted))


def heel_strike(posted: Posted, viewer: Membership, game: Heel) -> None:
    strike = play.strike_the_rest if posted.flag("rest") else play.strike
    strike(actor=viewer, game=game, **_move(posted))


def heel_narrate(posted: Posted, viewer: Membership, game: Heel) -> None:
    part, number = posted.choice("part", PARTS), posted.number("number", 0)
    board_of(game).require_seat(viewer)
    narrate(
        actor=viewer,
        game=game,
        part=part,
        number=number,
        text=posted.valid(CaptionForm)["text"],
        seen=posted.seen(),
        settle=posted.text("settle"),
    )


def heel_concede(posted: Posted, viewer: Membership, game: Heel) -> None:
    play.concede(actor=viewer, game=game, role=posted.choice("role", ROLES))


def heel_abandon(posted: Posted, viewer: Membership, game: Heel) -> None:
    play.abandon(actor=viewer, game=game)


def _move(posted: Posted) -> dict[str, Any]:
    return {"text": posted.text("text"), "step": posted.maybe_number("step")}


def _edits(posted: Posted) -> list[SlipEdit]:
    typed = posted.valid(SlipsForm)
    sent = (number for number in SLIPS if posted.has(f"slip_{number}"))
    # A page from 1.0.0 calls it `was_3`.
    return [
        SlipEdit(n, typed[f"slip_{n}"], posted.text(f"was_slip_{n}") or posted.text(f"was_{n}"))
        for n in sent
    ]
