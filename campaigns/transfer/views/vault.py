from django.http import HttpRequest, HttpResponse

from campaigns.models.campaign import Campaign, Membership
from campaigns.transfer.vault.archive import vault_of
from heartbreaker.web.downloads import download


def export_vault(request: HttpRequest, viewer: Membership, campaign: Campaign) -> HttpResponse:
    vault = vault_of(viewer, request.GET.get("zone", ""))
    return download(vault, "application/zip", campaign.name, ".zip")
