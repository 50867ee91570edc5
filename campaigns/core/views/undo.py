from campaigns.core.commands import undo
from campaigns.models.campaign import Campaign, Membership
from heartbreaker.web.posted import Posted


def undo_act(posted: Posted, viewer: Membership, campaign: Campaign) -> None:
    undo.undo(actor=viewer, seq=posted.number("event"))
