"""What the table's forms post to outside a conflict."""

from campaigns.commands.table import deaths_door, nature, pausing, tv
from campaigns.models.campaign import Campaign, Membership
from campaigns.web import routes
from campaigns.web.posted import Posted
from characters.models import Character
from heartbreaker.rules.ratings import Deed


@routes.action("characters/<int:pk>/die/", on=Character)
def die(posted: Posted, viewer: Membership, character: Character) -> None:
    deaths_door.die(actor=viewer, character=character, confirm=posted.flag("confirm"))


@routes.action("characters/<int:pk>/spare/", on=Character)
def spare(posted: Posted, viewer: Membership, character: Character) -> None:
    deaths_door.spare(actor=viewer, character=character)


@routes.action("characters/<int:pk>/test-nature/", on=Character)
def try_nature(posted: Posted, viewer: Membership, character: Character) -> None:
    nature.try_nature(
        actor=viewer,
        character=character,
        deed=posted.choice("deed", Deed),
        what=posted.text("what"),
        attempt=posted.faces("attempt"),
        against=posted.faces("against"),
    )


@routes.action("campaigns/<int:pk>/table/pause/", on=Campaign, keep="nothing")
def pause(posted: Posted, viewer: Membership, campaign: Campaign) -> None:
    pausing.pause(actor=viewer)


@routes.action("campaigns/<int:pk>/table/lift-pause/", on=Campaign)
def lift_pause(posted: Posted, viewer: Membership, campaign: Campaign) -> None:
    pausing.lift_pause(actor=viewer)


@routes.action("campaigns/<int:pk>/table/share/", on=Campaign)
def share_table(posted: Posted, viewer: Membership, campaign: Campaign) -> None:
    tv.share_table(actor=viewer)


@routes.action("campaigns/<int:pk>/table/revoke/", on=Campaign)
def revoke_table_link(posted: Posted, viewer: Membership, campaign: Campaign) -> None:
    tv.revoke_table_link(actor=viewer)
