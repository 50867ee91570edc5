from dataclasses import dataclass

from django.http import HttpResponse
from rest_framework.request import Request

from api import routing
from api.routing.shapes import as_json
from api.views.campaigns import CampaignReply
from campaigns.models.campaign import Campaign, Membership
from campaigns.transfer import commands as importing
from campaigns.transfer import queries as export
from campaigns.transfer.formats import CAMPAIGN, CHARACTER
from campaigns.transfer.reading import PAST_THE_LIMIT, THE_OTHER_WAY, is_too_large
from campaigns.transfer.schema import schema_of
from characters.models import Character
from characters.queries.details import CharacterDetails, character_details
from heartbreaker.accounts.models import User
from heartbreaker.web.downloads import json_download

JSON = "application/json"


@dataclass(frozen=True)
class NotesBrought:
    added: int


@dataclass(frozen=True)
class ExportOptions:
    private_notes: bool = False


WHOLE = ExportOptions()


@routing.get("campaigns/<int:pk>/export/", on=Campaign, gives=JSON)
def export_campaign(viewer: Membership, query: ExportOptions = WHOLE) -> HttpResponse:
    """All that the caller may see, as `export-schemas/campaign/` describes it.

    A file too large to upload again has a `Heartbreaker-Warning` header, which names the other way.
    With `private_notes` it holds only what `journal/import/` takes.
    """
    document = export.export_campaign(viewer, private_notes=query.private_notes)
    file = json_download(document, viewer.campaign.name)
    if is_too_large(file.content):
        file["Heartbreaker-Warning"] = f"{PAST_THE_LIMIT} {THE_OTHER_WAY}"
    return file


@routing.post("campaigns/import/", status=201, takes=JSON, keep="apart")
def import_campaign(user: User, request: Request) -> CampaignReply:
    """The body is what `export/` gave. The caller takes the exporter's place, as GM."""
    return CampaignReply.of(importing.import_campaign(user=user, upload=request.body))


@routing.get("characters/<int:pk>/export/", on=Character, gives=JSON)
def export_character(viewer: Membership, character: Character) -> HttpResponse:
    """The sheet with its notes, ledger and portrait, by `export-schemas/character/`."""
    return json_download(export.export_character(viewer, character), character.name)


@routing.post(
    "campaigns/<int:pk>/characters/import/", on=Campaign, status=201, takes=JSON, keep="apart"
)
def import_character(viewer: Membership, request: Request) -> CharacterDetails:
    """The body is what a character's `export/` gave."""
    return character_details(viewer, importing.import_character(actor=viewer, upload=request.body))


@routing.post("campaigns/<int:pk>/journal/import/", on=Campaign, takes=JSON, keep="apart")
def import_private_notes(viewer: Membership, request: Request) -> NotesBrought:
    """The body is the caller's own `export/` from before the campaign moved."""
    return NotesBrought(importing.import_private_notes(actor=viewer, upload=request.body))


@routing.get("export-schemas/campaign/", gives=JSON)
def get_campaign_schema() -> HttpResponse:
    return as_json(schema_of(CAMPAIGN))


@routing.get("export-schemas/character/", gives=JSON)
def get_character_schema() -> HttpResponse:
    return as_json(schema_of(CHARACTER))
