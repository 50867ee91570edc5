from django.http import HttpRequest, HttpResponse

from campaigns.models.campaign import Campaign, Membership
from campaigns.queries.vault.archive import vault_of
from campaigns.web import routes
from campaigns.web.downloads import download


@routes.page("campaigns/<int:pk>/vault/", on=Campaign)
def export_vault(request: HttpRequest, viewer: Membership, campaign: Campaign) -> HttpResponse:
    return download(vault_of(viewer), "application/zip", campaign.name, ".zip")
