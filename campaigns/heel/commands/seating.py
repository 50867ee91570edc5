"""Who plays the hero and the villain, and under what names."""

from campaigns.core.access import require_player
from campaigns.core.act import command
from campaigns.heel.commands.storing import say
from campaigns.heel.queries.board import board_of
from campaigns.heel.queries.games import require_free_seat
from campaigns.heel.queries.reentry import way_back
from campaigns.models.campaign import Invitation, Membership
from campaigns.models.heel import Heel, HeelMode
from campaigns.models.session import Seat
from heartbreaker.rules.errors import Forbidden, Refusal
from heartbreaker.rules.heel.moves import require_undealt
from heartbreaker.rules.heel.table import Role
from heartbreaker.rules.text import one_line


@command
def take_seat(*, actor: Membership, game: Heel, persona: str) -> None:
    """Whoever has a seat already keeps it, so that their own link brings them back."""
    board = board_of(game)
    if board.roles_of(actor):
        return
    require_player(actor, "take a seat")
    role = require_free_seat(game)
    seat = board.seats[role]
    seat.member, seat.persona = actor, one_line(persona.strip() or seat.persona, "persona")
    follow_persona(seat)
    seat.save()
    say(board, role, "seated", f"{seat.persona} entered, as the {role}.")


@command
def rename_persona(*, actor: Membership, game: Heel, role: Role, persona: str) -> None:
    board = board_of(game)
    if role not in (*board.require_seat(actor), board.computer):
        raise Forbidden("not_your_role", f"The {role} chooses their own persona.", rule="heel")
    require_undealt(board.table)
    seat = board.seats[role]
    seat.persona = one_line(persona, "persona")
    if game.mode != HeelMode.ONE_DEVICE:
        follow_persona(seat)
    seat.save()
    say(board, role, "renamed", f"The {role} is now called {seat.persona}.")


@command
def issue_way_back(*, actor: Membership, game: Heel) -> Invitation:
    """For the other player. Whoever uses it shuts them out, so it is no way to peek unnoticed."""
    board = board_of(game)
    role, *_ = board.require_seat(actor)
    if not (guest := way_back(actor, game).guest):
        detail = "A link is only for a guest, in a game outside any campaign."
        raise Refusal("not_a_guest", detail)
    links = actor.campaign.invitations
    links.filter(kind=Invitation.Kind.REENTRY, member=guest).delete()
    say(board, role, "reentry", f"{actor.name} issued a re-entry link for {guest.name}.")
    return links.create(kind=Invitation.Kind.REENTRY, member=guest, session=game.session)


def follow_persona(seat: Seat) -> None:
    """A guest who gave only a persona has no other name, so goes by whichever one they play.

    Call it before the seat is saved, while its old persona can still be recognised.
    """
    if not (member := seat.member) or not member.campaign.standalone:
        return
    played = Seat.objects.filter(member__user=member.user_id, member__user__is_guest=True)
    if played.filter(persona=member.name).exists():
        member.name = seat.persona
        member.save(update_fields=["name"])
