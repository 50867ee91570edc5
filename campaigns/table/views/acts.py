"""What the table's forms post to outside a conflict."""

from campaigns.core.access import require_gm
from campaigns.core.queries.events import latest_pause
from campaigns.models.campaign import Campaign, Membership
from campaigns.table.commands import deaths_door, nature, pausing, tv
from campaigns.table.forms import NatureForm
from campaigns.table.queries.overview import table, tv_code
from characters.models import Character
from heartbreaker.rules.ratings import Deed
from heartbreaker.web.posted import Posted


def die(posted: Posted, viewer: Membership, character: Character) -> None:
    posted.require_shown(character.status)  # On their honour, the spared could still die.
    deaths_door.die(
        actor=viewer,
        character=character,
        confirm=posted.flag("confirm"),
        narration=posted.text("narration"),
    )


def spare(posted: Posted, viewer: Membership, character: Character) -> None:
    deaths_door.spare(actor=viewer, character=character)


def try_nature(posted: Posted, viewer: Membership, character: Character) -> None:
    require_gm(viewer, "call a test of nature")
    for seated in table(viewer, scenes=False).characters:
        if seated.id == character.pk:
            posted.require_shown(seated.ratings.good, seated.ratings.evil)
    nature.try_nature(
        actor=viewer,
        character=character,
        deed=posted.choice("deed", Deed),
        what=posted.valid(NatureForm)["what"],
        attempt=posted.faces("attempt"),
        against=posted.faces("against"),
    )


def pause(posted: Posted, viewer: Membership, campaign: Campaign) -> None:
    pausing.pause(actor=viewer)


def lift_pause(posted: Posted, viewer: Membership, campaign: Campaign) -> None:
    if viewer.campaign.paused:
        posted.require_shown(latest_pause(viewer))
    pausing.lift_pause(actor=viewer)


def share_table(posted: Posted, viewer: Membership, campaign: Campaign) -> None:
    posted.require_shown(bool(tv_code(viewer)))
    tv.share_table(actor=viewer)


def revoke_table_link(posted: Posted, viewer: Membership, campaign: Campaign) -> None:
    if code := tv_code(viewer):
        posted.require_shown(code)
    tv.revoke_table_link(actor=viewer)
