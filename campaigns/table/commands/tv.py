"""The link that opens the read-only view of the table, for a screen across the room."""

from campaigns.core.access import require_gm
from campaigns.core.act import command, record
from campaigns.models.campaign import Invitation, Membership
from campaigns.models.event import Audience


@command
def share_table(*, actor: Membership) -> str:
    """The new link's code. An earlier link stops working."""
    require_gm(actor, "share the table")
    _drop_links(actor)
    link = Invitation.objects.create(campaign=actor.campaign, kind=Invitation.Kind.TABLE)
    record("link.shared", f"{actor.name} made a link to the TV view.", audience=Audience.GM)
    return link.code


@command
def revoke_table_link(*, actor: Membership) -> None:
    require_gm(actor, "revoke the link to the table")
    if _drop_links(actor):
        record(
            "link.revoked", f"{actor.name} revoked the link to the TV view.", audience=Audience.GM
        )


def _drop_links(actor: Membership) -> int:
    return actor.campaign.invitations.filter(kind=Invitation.Kind.TABLE).delete()[0]
