from campaigns.commands import undo
from campaigns.models.campaign import Campaign, Membership
from campaigns.web import routes
from campaigns.web.posted import Posted


@routes.action("campaigns/<int:pk>/undo/", on=Campaign, name="undo")
def undo_act(posted: Posted, viewer: Membership, campaign: Campaign) -> None:
    undo.undo(actor=viewer, seq=posted.number("event"))
