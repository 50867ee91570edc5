from campaigns.core import viewing
from campaigns.core.access import require_gm
from campaigns.models.campaign import Campaign, Membership
from heartbreaker.web import replies
from heartbreaker.web.posted import Posted


def view_as(posted: Posted, viewer: Membership, campaign: Campaign) -> str:
    """Loads the whole page again, since its frame changes too."""
    if not viewer.is_stand_in:
        require_gm(viewer, "view the campaign as a player")
    viewing.choose(posted.request, campaign.pk, as_player=posted.flag("on"))
    return replies.back(posted.request)
