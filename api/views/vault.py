from django.http import HttpResponse

from api import routing
from campaigns.models.campaign import Campaign, Membership
from campaigns.transfer.vault.archive import vault_of
from heartbreaker.web.downloads import download


@routing.get("campaigns/<int:pk>/vault/", on=Campaign, gives="application/zip")
def export_vault(viewer: Membership, campaign: Campaign) -> HttpResponse:
    """All that the caller may read, as linked Markdown files that Obsidian opens."""
    return download(vault_of(viewer), "application/zip", campaign.name, ".zip")
