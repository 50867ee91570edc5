from django.urls import include, path

from campaigns.core.decorators import member_action, member_page
from campaigns.models.campaign import Campaign
from campaigns.transfer.views import files, vault
from characters.models import Character
from heartbreaker.web.decorators import action, page

of_campaign = [
    path("settings/export/", member_page(files.export, on=Campaign), name="export"),
    path("export.json", member_page(files.export_campaign, on=Campaign), name="export_campaign"),
    path(
        "characters/import/",
        member_action(files.import_character, on=Campaign, keep="apart"),
        name="import_character",
    ),
    path(
        "journal/import/",
        member_action(files.import_private_notes, on=Campaign, keep="apart"),
        name="import_private_notes",
    ),
    path("vault/", member_page(vault.export_vault, on=Campaign), name="export_vault"),
]

urlpatterns = [
    path("campaigns/<int:pk>/", include(of_campaign)),
    path(
        "characters/<int:pk>/export.json",
        member_page(files.export_character, on=Character),
        name="export_character",
    ),
    path("import/", page(files.import_campaign), name="import_campaign"),
    path("import/campaign/", action(files.take_campaign, keep="apart"), name="take_campaign"),
]
