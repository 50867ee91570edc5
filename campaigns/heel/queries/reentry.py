"""The way back to a seat, for a guest who has lost the device that they played on."""

from dataclasses import dataclass

from campaigns.core.queries.invitations import may_reenter, unexpired
from campaigns.models.campaign import Invitation, Membership
from campaigns.models.heel import Heel


@dataclass(frozen=True)
class WayBack:
    """`guest` is the opponent, if a link could let them in. `mine` is a link to my own seat."""

    guest: Membership | None = None
    theirs: Invitation | None = None
    mine: bool = False


def way_back(viewer: Membership, game: Heel) -> WayBack:
    """A stand-alone game has no GM to ask, so its players vouch for each other."""
    if not viewer.campaign.standalone:
        return WayBack()
    players = [seat.member for seat in game.session.seats.select_related("member__user")]
    if viewer not in players:
        return WayBack()
    guests = [player for player in players if player and may_reenter(player)]
    links = {link.member_id: link for link in unexpired().filter(member__in=guests)}
    guest = next((each for each in guests if each != viewer), None)
    return WayBack(guest, links.get(guest.pk) if guest else None, viewer.pk in links)
