"""A campaign's own categories, through its pages and its API."""

import json

import pytest

from campaigns.core.commands.campaigns import change_campaign, create_campaign
from campaigns.core.commands.ruleset import add_category, remove_category, rename_category
from campaigns.transfer.commands import import_character
from campaigns.transfer.queries import export_character
from characters.commands.retirement import retire_character
from characters.models import Character
from characters.queries.values import sheet_of
from heartbreaker.rules import notation
from tests.checks import refused
from tests.clients import Api, Pages
from tests.factories import MemberFactory
from tests.transfer.files import exported, imported, undated

PIOUS = "Ann\nPersonality: Calm (Strength) [ ][ ]\nFaith: The Sun [ ][ ][ ]\nLife [ ][ ][ ][ ]\n"


def names(campaign):
    campaign.refresh_from_db()
    return [each.name for each in campaign.rules.categories]


def headings(character):
    return [heading for heading, _ in sheet_of(Character.objects.get(pk=character.pk)).groups]


@pytest.fixture
def ann(gm, owner, campaign):
    add_category(actor=gm, name="Faith", boxes=3)
    made = Api(owner).post(f"campaigns/{campaign.pk}/characters/", sheet=PIOUS)
    return Character.objects.get(pk=made["id"])


def test_a_story_an_export_and_an_import(gm, owner, campaign, dice):
    boss, player, here = Api(gm), Api(owner), f"campaigns/{campaign.pk}/"
    listed = [{"name": "Faith"}, {"key": "personality", "name": "Persönlichkeit"}]
    budget = {"faith": 3, "personality": 2}
    ruleset = boss.patch(here, ruleset={"categories": listed, "budget": budget})["ruleset"]
    assert ruleset["categories"][0] == {"key": "faith", "name": "Faith"}
    assert boss.patch(here, ruleset=ruleset)["ruleset"] == ruleset
    ann = player.post(f"{here}characters/", sheet=PIOUS)
    her, sun = f"characters/{ann['id']}/", ann["traits"][0]
    assert ann["warnings"] == ["No Persönlichkeit trait is marked as a Weakness."]

    story = boss.post(f"{here}stories/", title="Noon", characters=[ann["id"]])
    told = f"stories/{story['id']}/"
    boss.post(f"{told}draft/")
    boss.post(f"{told}start/")
    encounter = boss.get(told)["encounters"][0]
    assert (encounter["category"], encounter["category_name"]) == ("faith", "Faith")
    assert encounter["title"]
    assert "Ann" in encounter["notes"] or "Sun" in encounter["notes"]

    rename_category(actor=gm, key="faith", name="Creed")
    dice.extend([4, 6])
    against = [{"character": ann["id"], "stones": 1}]
    conflict = f"conflicts/{boss.post(f'{told}conflicts/', against=against)['id']}/"
    assert "The Sun" in Pages(owner).read("table", campaign.pk)
    assert "Creed" in Pages(owner).read("at_a_glance", ann["id"])
    player.post(f"{conflict}draw/", character=ann["id"], trait=sun["id"])
    player.post(f"{conflict}stand/", character=ann["id"])
    boss.post(f"{conflict}resolve/")
    boss.post(f"{told}end/", confirm_unplayed=True)
    moon = {"kind": "new_trait", "name": "The Moon"}
    assert player.refusal(f"{her}spend/", **moon, category="knowledge")[1] == "unknown_category"
    player.post(f"{her}spend/", **moon, category="faith")
    text = player.get(f"{her}notation/")["sheet"]
    assert text.splitlines()[1:3] == [
        "Creed: The Sun [ ][ ][ ], The Moon [ ]",
        "Persönlichkeit: Calm (Strength) [ ][ ]",
    ]
    for page in ("sheet", "edit_sheet", "rewards"):
        assert "Creed" in Pages(owner).read(page, ann["id"])
    for page in ("builder", "blank_sheet"):
        assert "Creed" in Pages(owner).read(page, campaign.pk)
    assert [each["boxes"] for each in player.get(f"{her}growth/")["results"]] == [9, 10]

    assert player.get(f"{here}search/?q=creed")["results"][0]["title"] == "Ann"

    boss.post(f"{here}prompts/", category="faith", title="Doubt", text="{who} doubts {trait}.")
    document = exported(gm)
    there = imported(document)
    assert undated(exported(there)) == undated(document)
    assert notation.write(sheet_of(there.campaign.characters.get())) == text


def test_the_page_adds_renames_moves_and_removes(gm, campaign):
    page = Pages(gm)
    page.act("add_category", campaign.pk, name="Faith", boxes=3)
    page.act("rename_category", campaign.pk, category="personality", name="Temper")
    page.act("move_category", campaign.pk, category="faith", move="up")
    page.act("move_category", campaign.pk, category="personality", move="up")
    for key in ("childhood_history", "adult_history", "profession", "connections"):
        page.act("remove_category", campaign.pk, category=key)
    assert names(campaign) == ["Temper", "Knowledge", "Faith", "Powers and Skills"]
    assert campaign.rules.budget["faith"] == 3
    assert "already a category" in page.act("add_category", campaign.pk, name="faith").text
    assert "Rename or remove Temper" in page.read("campaign_options", campaign.pk)


def test_the_api_makes_the_same_changes_one_at_a_time(gm, campaign):
    api, here = Api(gm), f"campaigns/{campaign.pk}/categories/"
    api.post(f"{here}add/", name="Faith", boxes=3)
    api.post(f"{here}rename/", category="faith", name="Creed")
    api.post(f"{here}move/", category="faith", by=-20)
    ruleset = api.post(f"{here}remove/", category="personality")["ruleset"]
    assert [each["name"] for each in ruleset["categories"]][:2] == ["Creed", "Childhood History"]
    assert api.refusal(f"{here}move/", category="personality") == (400, "unknown_category")


def test_a_category_goes_only_when_no_living_sheet_uses_it(gm, owner, campaign, ann):
    with refused("category_in_use"):
        remove_category(actor=gm, key="faith")
    rename_category(actor=gm, key="faith", name="Old Creed")
    retire_character(actor=owner, character=ann)
    remove_category(actor=gm, key="faith")
    assert "Old Creed" not in names(campaign)
    assert headings(ann) == ["Personality", "Old Creed"]
    assert Api(owner).patch(f"characters/{ann.pk}/", name="Old Ann")["name"] == "Old Ann"
    assert headings(imported(exported(gm)).campaign.characters.get())[1] == "Old Creed"


def test_an_edit_cannot_start_a_category_that_is_not_on_offer(gm, owner, ann):
    remove_category(actor=gm, key="knowledge")
    traits = Api(owner).get(f"characters/{ann.pk}/")["traits"]
    ores = {"category": "knowledge", "name": "Ores", "boxes": 1}
    reply = Api(owner).send("PATCH", f"characters/{ann.pk}/", {"traits": [*traits, ores]})
    assert (reply.status_code, reply.json()["code"]) == (400, "unknown_category")


@pytest.mark.parametrize(("role", "offered"), [("gm", True), ("player", False)])
def test_a_character_who_moves_loses_no_trait(gm, owner, ann, role, offered):
    rename_category(actor=gm, key="faith", name="Old Creed")
    file = json.dumps(export_character(owner, Character.objects.get(pk=ann.pk))).encode()
    there = MemberFactory(role=role)
    moved = import_character(actor=there, upload=file)
    assert headings(moved) == ["Personality", "Old Creed"]
    assert ("Old Creed" in names(there.campaign)) is offered


def test_a_character_who_moves_takes_up_a_category_of_the_same_name(owner, ann):
    there = create_campaign(
        user=owner.user, name="There", ruleset={"categories": [{"key": "creed", "name": "Faith"}]}
    )
    moved = import_character(actor=there, upload=json.dumps(export_character(owner, ann)).encode())
    assert [trait.category for trait in sheet_of(moved).traits] == ["creed", "personality", "life"]


def test_the_preview_offers_a_gm_to_add_a_category_and_saves_it_with_the_sheet(gm, campaign):
    page, answer = Pages(gm), {"sheet": PIOUS, "label": "Faith", "file_under": "+"}
    assert "Add it to the campaign" in page.act("preview_sheet", campaign.pk, sheet=PIOUS).text
    assert "The Sun" in page.act("preview_sheet", campaign.pk, **answer).text.split("previewed")[1]
    assert "Faith" not in names(campaign)
    page.act("accept_sheets", campaign.pk, **answer, take=0)
    assert (names(campaign)[-1], campaign.rules.budget["faith"]) == ("Faith", 3)


def test_a_player_may_only_file_it_under_another(owner, campaign):
    offer = Pages(owner).act("preview_sheet", campaign.pk, sheet=PIOUS).text
    assert ("File under Knowledge" in offer, "Add it to the campaign" in offer) == (True, False)
    api, path = Api(owner), f"campaigns/{campaign.pk}/characters/"
    assert api.refusal(path, sheet=PIOUS) == (400, "unknown_category")
    assert api.refusal(path, sheet=PIOUS, add_categories=["Faith"])[0] == 403
    assert api.refusal(path, sheet=PIOUS, file_under={"Faith": "oaths"})[0] == 400
    made = api.post(path, sheet=PIOUS, file_under={"faith": "knowledge"})
    assert (made["traits"][1]["name"], made["traits"][1]["category"]) == ("The Sun", "knowledge")


def test_a_ruleset_is_copied_only_from_a_campaign_of_ones_own(gm, campaign, ann):
    ruleset = {"foe_target": 2, "categories": [{"name": "Oaths"}], "budget": {"oaths": 5}}
    source = create_campaign(user=gm.user, name="Grim", ruleset=ruleset).campaign
    api, path = Api(gm), f"campaigns/{campaign.pk}/ruleset/copy/"
    assert api.refusal(path, source=MemberFactory().campaign_id) == (400, "unknown_campaign")
    assert "Grim" in Pages(gm).read("campaign_options", campaign.pk)
    copied = api.post(path, source=source.pk)["ruleset"]
    assert (copied["foe_target"], copied["budget"]["oaths"]) == (2, 5)
    assert names(campaign) == ["Oaths", "Personality", "Faith"]


def test_a_new_budget_does_not_judge_a_sheet_that_has_played(gm, owner, storman, bjorn, story):
    def warnings(character, viewer=owner):
        return Api(viewer).get(f"characters/{character.pk}/")["warnings"]

    played, fresh = warnings(storman), warnings(bjorn)
    change_campaign(actor=gm, ruleset={"budget": {"adult_history": 4, "life": 5}})
    assert warnings(storman) == played
    assert warnings(bjorn) != fresh

    old = exported(gm)
    for row in old["characters"]:
        row["first_ruleset"] = {}
    there = imported(old)
    assert warnings(there.campaign.characters.first(), there) == played
