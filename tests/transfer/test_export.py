import json
import re

import jsonschema
import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.core.commands import invitations
from campaigns.heel.commands import play
from campaigns.heel.queries.board import board_of
from campaigns.joining.commands.accepting import accept_as_guest
from campaigns.models.campaign import Invitation
from campaigns.models.heel import Heel
from campaigns.models.story import Scene
from campaigns.transfer.formats import CAMPAIGN, CHARACTER
from campaigns.transfer.schema import schema_of
from characters.queries.values import sheet_of
from heartbreaker.accounts.models import ApiToken, User
from heartbreaker.resources import PACKAGE
from tests.clients import Api, Pages
from tests.factories import AWKWARD_NAMES
from tests.transfer.files import exported, imported, undated
from tests.world import GMS_SECRET, PLAYERS_SECRET

LEFT_BEHIND = {"Invitation", "Webhook", "Delivery", "Presence", "EarlierDraft", "SealedDraft"}
LEFT_BEHIND |= {"EarlierPortrait", "ReturnRequest", "Authorship"}


def test_every_model_of_a_campaign_travels_or_is_left_behind_on_purpose():
    ours = [m for m in apps.get_models() if m._meta.app_label in ("campaigns", "characters")]
    carried = {table.model for table in (CAMPAIGN.root, *CAMPAIGN.tables)}
    assert {model.__name__ for model in ours if model not in carried} == LEFT_BEHIND


@pytest.mark.parametrize("format", [CAMPAIGN, CHARACTER], ids=lambda format: format.root.key)
def test_the_format_is_the_published_one(format):
    published = PACKAGE.parent / f"docs/schemas/{format.root.key}.json"
    assert schema_of(format) == json.loads(published.read_text())


def test_an_export_fills_every_table_and_follows_its_schema(world):
    document = exported(world.gm)
    assert [table.key for table in CAMPAIGN.tables if not document[table.key]] == []
    jsonschema.validate(document, Api(world.gm).get("export-schemas/campaign/"))


def test_an_import_exports_the_same(world):
    original = exported(world.gm)
    assert undated(exported(imported(original))) == undated(original)


def test_the_api_reads_an_import_as_it_read_the_original(world):
    play.abandon(actor=world.owner, game=world.game)
    source, target = Api(world.gm), Api(world.outsider)
    reply = target.send(
        "POST", "campaigns/import/", source.get(f"campaigns/{world.campaign.pk}/export/")
    )
    assert (reply.status_code, reply.json()["role"]) == (201, "gm")

    def read(api, campaign):
        paths = ["characters/", "stories/", "sessions/", "events/?limit=500", "journal/"]
        return [_without_ids(api.get(f"campaigns/{campaign}/{path}")) for path in paths]

    assert read(target, reply.json()["id"]) == read(source, world.campaign.pk)


def _without_ids(value, key=""):
    if isinstance(value, dict):
        return {name: _without_ids(inner, name) for name, inner in value.items()}
    if isinstance(value, list):
        return [_without_ids(inner, key) for inner in value]
    ids = "id|campaign|character|owner|actor|author|member|session|story|conflict|entry|game|trait"
    is_id = re.fullmatch(
        f"({ids}|scene|encounter|framed_by|item|portrait|message|handout|clock)s?", key
    )
    return "id" if is_id and value is not None else value


def test_each_export_holds_its_viewers_secrets_and_no_others(world):
    for viewer, words in [
        (world.gm, {GMS_SECRET}),
        (world.other, {PLAYERS_SECRET}),
        (world.owner, set()),
        (world.spectator, set()),
    ]:
        text = json.dumps(exported(viewer))
        assert {word for word in (GMS_SECRET, PLAYERS_SECRET) if word in text} == words


def test_a_players_export_says_nothing_of_the_prep(world):
    document = exported(world.owner)
    shown = Scene.objects.filter(revealed=True).order_by("pk").values_list("title", flat=True)
    assert [scene["title"] for scene in document["scenes"]] == list(shown)
    assert "The bell tower" in shown
    running = next(each["id"] for each in document["stories"] if each["status"] == "running")
    to_play = [each for each in document["encounters"] if each["story"] == running]
    assert {(e["stones"], e["scene"], e["prompt"]) for e in to_play} == {(None, None, "")}
    assert {conflict["scene"] for conflict in document["conflicts"]} == {None}
    assert document["allotments"] == document["prompts"] == []


def test_an_export_holds_no_way_in(world):
    api = Api(world.gm)
    text = api.send("GET", f"campaigns/{world.campaign.pk}/export/").text
    keys = [
        *Invitation.objects.values_list("code", flat=True),
        *ApiToken.objects.values_list("digest", flat=True),
        *User.objects.values_list("password", flat=True),
        *User.objects.values_list("username", flat=True),
        "hook-password",
    ]
    assert [key for key in keys if key in text] == []


def test_an_unfinished_game_travels_without_its_notes_and_is_dealt_afresh(world):
    watched = exported(world.gm)
    assert (len(watched["games"]), len(watched["notes"])) == (2, 8)
    document = exported(world.owner)
    assert (len(document["games"]), len(document["notes"])) == (2, 8)
    hero = imported(document)
    game = Heel.objects.get(session__campaign=hero.campaign, session__ended_at=None)
    play.pick(actor=hero, game=game, slip=board_of(game).table.unfinished.drawn[0])
    assert len(board_of(game).state.notes.weaknesses) == 2


def test_a_player_is_invited_back_to_their_character(world):
    gm = imported(exported(world.gm))
    absent = gm.campaign.members.get(name=world.owner.name)
    assert absent.user is None
    back = accept_as_guest(code=invitations.issue_reentry(actor=gm, member=absent).code)
    assert back.memberships.get().characters.filter(name="Storman the Bold").exists()


@pytest.mark.parametrize("who", ["storman", "bjorn"])
def test_a_character_moves_to_another_campaign(world, who):
    character, there = getattr(world, who), Api(world.outsider)
    document = Api(world.other).get(f"characters/{character.pk}/export/")
    jsonschema.validate(document, schema_of(CHARACTER))
    path = f"campaigns/{world.outsider.campaign_id}/characters/import/"
    arrived = there.send("POST", path, document).json()["id"]
    assert undated(there.get(f"characters/{arrived}/export/")) == undated(document)
    twin = world.outsider.characters.get()
    character.refresh_from_db()
    assert (sheet_of(twin), twin.portrait) == (sheet_of(character), character.portrait)


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_the_pages_export_and_import_whatever_it_is_called(world, name):
    Api(world.gm).patch(f"campaigns/{world.campaign.pk}/", name=name)
    assert "private notes" in Pages(world.gm).read("export", world.campaign.pk)
    file = Pages(world.gm).get(f"/campaigns/{world.campaign.pk}/export.json")
    assert not set("</") & set(file["Content-Disposition"])
    upload = SimpleUploadedFile("campaign.json", file.content)
    assert "HX-Redirect" in Pages(world.outsider).act("take_campaign", file=upload)
    assert world.outsider.user.memberships.filter(campaign__name=name).exists()
