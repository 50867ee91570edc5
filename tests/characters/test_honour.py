"""Playing with only a sheet."""

import pytest
from django.urls import reverse

from campaigns.core.commands.campaigns import change_campaign
from campaigns.core.commands.undo import undo
from campaigns.models.campaign import Campaign
from characters.commands.honour import end_own_story, lose_life
from characters.queries.values import sheet_of
from tests.checks import refused, state_of_play
from tests.clients import Api, Pages


@pytest.fixture
def honour(gm):
    change_campaign(actor=gm, ruleset={"honour": True})


def life_of(character):
    return sheet_of(character).life


def test_without_the_option_life_and_stories_belong_to_the_table(owner, storman):
    api, him = Api(owner), f"characters/{storman.pk}/"
    assert api.refusal(f"{him}check/", trait=life_of(storman).id) == (409, "life")
    assert api.refusal(f"{him}end-story/") == (409, "no_honour")
    assert "End the story" not in Pages(owner).read("sheet", storman.pk)


def test_check_boxes_end_the_story_and_spend(honour, owner, storman):
    api, him = Api(owner), f"characters/{storman.pk}/"
    lore = sheet_of(storman).traits[0].id
    api.post(f"{him}check/", trait=lore)
    api.post(f"{him}check/", trait=life_of(storman).id, why="The troll")
    ended = api.post(f"{him}end-story/")
    checked = [(trait["name"], trait["checked"]) for trait in ended["traits"] if trait["checked"]]
    assert (ended["rewards"], checked) == (4, [("Life", 1)])
    api.post(f"{him}spend/", kind="add_box", trait=lore)
    assert api.get(him)["warnings"] == ended["warnings"]
    log = Pages(owner).read("log", storman.campaign_id)
    assert "lost a conflict, and checked a Life box. “The troll”" in log
    assert "came to the end of a story, earned 4 Reward points" in log
    assert "end of a story" in Pages(owner).read("character_history", storman.pk)


@pytest.mark.parametrize("route", ["check/", "die/"])
def test_the_last_box_is_death_and_needs_its_word(honour, owner, storman, route):
    api, him, life = Api(owner), f"characters/{storman.pk}/", life_of(storman).id
    assert api.refusal(f"{him}die/", confirm=True) == (409, "not_at_deaths_door")
    for _ in range(3):
        api.post(f"{him}lose-life/")
    assert api.refusal(f"{him}check/", trait=life) == (400, "not_confirmed")
    assert "Yes, Storman the Bold dies" in Pages(owner).read("sheet", storman.pk)
    body = {"trait": life} if route == "check/" else {}
    assert api.post(f"{him}{route}", confirm=True, **body)["status"] == "dead"
    assert api.refusal(f"{him}end-story/") == (409, "dead")
    assert "Here lies" in Pages(owner).read("memorial", storman.pk)
    assert "Storman" in Pages(owner).read("chronicle", storman.campaign_id)


def test_the_player_undoes_each_step(honour, owner, storman):
    states = []
    for act in (lose_life, end_own_story, lose_life, lose_life, lose_life):
        states.append(state_of_play())
        act(actor=owner, character=storman, **{"confirm": True} if act is lose_life else {})
    for before in reversed(states):
        undo(actor=owner)
        assert state_of_play() == before


def test_life_is_its_owners_alone_and_a_running_story_has_its_table(
    honour, gm, owner, storman, story
):
    with refused("owner_only"):
        lose_life(actor=gm, character=storman)
    for act in (lose_life, end_own_story):
        with refused("in_story"):
            act(actor=owner, character=storman)


def test_the_limit_on_lifes_growth_starts_again_and_a_strict_budget_holds(
    honour, gm, owner, storman, other, ysolde
):
    change_campaign(actor=gm, ruleset={"life_growth": 1, "strict_budget": True})
    with refused("over_budget"):
        end_own_story(actor=owner, character=storman)
    api, her, box = (
        Api(other),
        f"characters/{ysolde.pk}/",
        {"kind": "add_box", "trait": life_of(ysolde).id},
    )
    for _ in range(2):
        api.post(f"{her}end-story/")
        api.post(f"{her}spend/", **box)
        assert api.refusal(f"{her}spend/", **box) == (409, "life_growth")


def test_the_home_page_leads_to_a_sheet_and_back_to_it(outsider):
    page = Pages(outsider)
    assert "Take a sheet" in page.read("home")
    places = {page.act("take_a_sheet")["HX-Redirect"] for _ in range(2)}
    campaign = Campaign.objects.get(ruleset__honour=True)
    assert places == {reverse("new_character", args=[campaign.pk])}
    sheet = page.act("take_ready_made", campaign.pk, character="oshu")["HX-Redirect"]
    assert "End the story" in page.get(sheet).text
    assert f'href="{sheet}"' in page.read("home")
    assert Api(outsider).post("campaigns/for-sheets/")["id"] == campaign.pk
