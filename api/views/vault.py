from dataclasses import dataclass

from django.http import HttpResponse

from api import routing
from campaigns.models.campaign import Campaign, Membership
from campaigns.transfer.vault.archive import vault_of
from heartbreaker.web.downloads import download


@dataclass(frozen=True)
class VaultOptions:
    zone: str = ""


IN_UTC = VaultOptions()


@routing.get("campaigns/<int:pk>/vault/", on=Campaign, gives="application/zip")
def export_vault(
    viewer: Membership, campaign: Campaign, query: VaultOptions = IN_UTC
) -> HttpResponse:
    """All that the caller may read, as linked Markdown files that Obsidian opens. Dates are
    those of the time `zone`, such as `America/New_York`, or else of UTC."""
    return download(vault_of(viewer, query.zone), "application/zip", campaign.name, ".zip")
