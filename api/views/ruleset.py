"""One change to the categories at a time, which cannot overwrite another GM's as a PATCH could."""

from dataclasses import dataclass

from api import routing
from api.views.campaigns import CampaignReply
from campaigns.core.commands import ruleset
from campaigns.models.campaign import Campaign, Membership


@dataclass(frozen=True)
class NewCategory:
    """`boxes` is its starting budget."""

    name: str
    boxes: int = 0


@routing.post("campaigns/<int:pk>/categories/add/", on=Campaign)
def add_category(viewer: Membership, body: NewCategory) -> CampaignReply:
    ruleset.add_category(actor=viewer, name=body.name, boxes=body.boxes)
    return CampaignReply.of(viewer)


@dataclass(frozen=True)
class RenamedCategory:
    """`base` is the name as it was read."""

    category: str
    name: str
    base: str | None = None
    settle: str = ""


@routing.post("campaigns/<int:pk>/categories/rename/", on=Campaign)
def rename_category(viewer: Membership, body: RenamedCategory) -> CampaignReply:
    """`category` is its key, which stays."""
    ruleset.rename_category(
        actor=viewer,
        key=body.category,
        name=body.name,
        seen={"name": body.base},
        settle=body.settle,
    )
    return CampaignReply.of(viewer)


@dataclass(frozen=True)
class MovedCategory:
    category: str
    by: int = -1


@routing.post("campaigns/<int:pk>/categories/move/", on=Campaign)
def move_category(viewer: Membership, body: MovedCategory) -> CampaignReply:
    """`by` is a number of places, below 0 towards the top of the sheet."""
    ruleset.move_category(actor=viewer, key=body.category, by=body.by)
    return CampaignReply.of(viewer)


@dataclass(frozen=True)
class RemovedCategory:
    category: str


@routing.post("campaigns/<int:pk>/categories/remove/", on=Campaign)
def remove_category(viewer: Membership, body: RemovedCategory) -> CampaignReply:
    """Refused while a living sheet uses it."""
    ruleset.remove_category(actor=viewer, key=body.category)
    return CampaignReply.of(viewer)


@dataclass(frozen=True)
class RulesetSource:
    source: int


@routing.post("campaigns/<int:pk>/ruleset/copy/", on=Campaign)
def copy_ruleset(viewer: Membership, body: RulesetSource) -> CampaignReply:
    """`source` is another of the caller's campaigns. A category that a living sheet uses stays."""
    ruleset.copy_ruleset(actor=viewer, source=body.source)
    return CampaignReply.of(viewer)
