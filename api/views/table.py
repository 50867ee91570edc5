from dataclasses import dataclass, field

from api import routing
from campaigns.core.access import require_gm
from campaigns.core.queries.invitations import WAY_IN
from campaigns.models.campaign import Campaign, Membership
from campaigns.table.commands import deaths_door, nature, pausing, tv
from campaigns.table.commands.nature import NatureTested
from campaigns.table.queries.overview import Table, table, tv_code
from characters.models import Character
from characters.queries.details import CharacterDetails, character_details
from heartbreaker.rules.ratings import Deed


@routing.get("campaigns/<int:pk>/table/", on=Campaign)
def get_table(viewer: Membership) -> Table:
    """Everything in play: the session, the running stories, the party and the open conflicts."""
    return table(viewer)


@routing.post("campaigns/<int:pk>/pause/", on=Campaign, keep="nothing")
def pause_table(viewer: Membership) -> Table:
    """The X-card. Nothing stored says who asked, so no Idempotency-Key is kept for it either."""
    pausing.pause(actor=viewer)
    return table(viewer)


@routing.post("campaigns/<int:pk>/lift-pause/", on=Campaign)
def lift_pause(viewer: Membership) -> Table:
    """For the GM."""
    pausing.lift_pause(actor=viewer)
    return table(viewer)


@dataclass(frozen=True)
class ConfirmDeath:
    confirm: bool = False
    narration: str = ""


@routing.post("characters/<int:pk>/die/", on=Character)
def die(viewer: Membership, character: Character, body: ConfirmDeath) -> CharacterDetails:
    """For the owner alone, at death's door: checks the last Life box. `confirm` must be true."""
    deaths_door.die(actor=viewer, character=character, **vars(body))
    return character_details(viewer, character)


@routing.post("characters/<int:pk>/spare/", on=Character)
def spare_character(viewer: Membership, character: Character) -> CharacterDetails:
    """For the GM: lets a character at death's door off their last Life box."""
    deaths_door.spare(actor=viewer, character=character)
    return character_details(viewer, character)


@dataclass(frozen=True)
class TryNature:
    deed: Deed
    what: str = ""
    attempt: list[int] = field(default_factory=list)
    against: list[int] = field(default_factory=list)


@routing.post("characters/<int:pk>/test-nature/", on=Character)
def try_nature(viewer: Membership, character: Character, body: TryNature) -> NatureTested:
    """For the GM: a test of nature. `attempt` and `against` are faces, when dice are typed in."""
    return nature.try_nature(actor=viewer, character=character, **vars(body))


@dataclass(frozen=True)
class TableLink:
    """The read-only view is at `/tv/CODE/`. `code` is null while there is no link."""

    code: str | None = field(metadata=WAY_IN)


@routing.get("campaigns/<int:pk>/table-link/", on=Campaign)
def get_table_link(viewer: Membership) -> TableLink:
    """For the GM."""
    require_gm(viewer, "see the link to the table")
    return TableLink(tv_code(viewer))


@routing.post("campaigns/<int:pk>/table-link/", on=Campaign, status=201)
def share_table(viewer: Membership) -> TableLink:
    """For the GM. An earlier link stops working."""
    return TableLink(tv.share_table(actor=viewer))


@routing.delete("campaigns/<int:pk>/table-link/", on=Campaign)
def revoke_table_link(viewer: Membership) -> None:
    """For the GM."""
    tv.revoke_table_link(actor=viewer)
