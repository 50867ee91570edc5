"""An order, a name or a number that someone chose is not lost to an undo or to an older page."""

import json
import re
from dataclasses import replace

import pytest
from django.urls import reverse

from campaigns.computer.commands.running import call_next
from campaigns.computer.commands.starting import begin
from campaigns.core.commands.ruleset import add_category, move_category, rename_category
from campaigns.core.commands.undo import undo
from campaigns.handouts.commands import show_entry
from campaigns.journal.commands.entries import write_entry
from campaigns.portraits.commands import set_portrait
from campaigns.stories.commands.drafts import draft_story, undo_draft
from campaigns.stories.commands.scenes import add_scene, edit_scene, move_scene
from campaigns.transfer.commands import import_character
from campaigns.transfer.queries import export_character
from characters.commands.retirement import retire_character, write_epitaph
from characters.queries.values import sheet_of
from heartbreaker.accounts.models import Server
from tests.clients import Api, Pages
from tests.factories import UserFactory
from tests.pictures import picture


def test_undoing_a_draft_leaves_a_moved_scene_where_the_gm_put_it(gm, draft):
    for seed in (1, 2):
        draft_story(actor=gm, story=draft, scenes=5, seed=seed)
    move_scene(actor=gm, scene=(moved := draft.scenes.all()[3]), number=1)
    undo_draft(actor=gm, story=draft)
    assert draft.scenes.count() > 1
    assert draft.scenes.first() == moved


@pytest.mark.parametrize("again", [draft_story, undo_draft])
def test_a_climax_stays_where_the_gm_moved_it(again, gm, draft):
    for seed in (1, 2):
        draft_story(actor=gm, story=draft, scenes=5, seed=seed)
    move_scene(actor=gm, scene=(climax := draft.scenes.last()), number=3)
    again(actor=gm, story=draft)
    assert draft.scenes.count() > 3
    assert draft.scenes.all()[2] == climax


def test_a_climax_and_the_epilogue_after_it_still_end_a_longer_draft(gm, draft):
    draft_story(actor=gm, story=draft, scenes=5, seed=1)
    edit_scene(actor=gm, scene=(climax := draft.scenes.last()), title="The bell")
    epilogue = add_scene(actor=gm, story=draft, title="Home")
    draft_story(actor=gm, story=draft, scenes=8, seed=2)
    assert list(draft.scenes.all()[6:]) == [climax, epilogue]


@pytest.mark.parametrize("scenes", [6, 8])
def test_an_epilogue_still_follows_a_drafted_climax(scenes, gm, draft):
    draft_story(actor=gm, story=draft, scenes=5, seed=1)
    epilogue = add_scene(actor=gm, story=draft, title="Home")
    draft_story(actor=gm, story=draft, scenes=scenes, seed=2)
    *_, climax, last = draft.scenes.all()
    assert (climax.beat, last) == ("climax", epilogue)


def test_two_who_change_the_budget_keep_both_changes(gm, campaign):
    page = Pages(gm).read("campaign_options", campaign.pk)
    shown = dict(re.findall(r'name="((?:was_)?boxes-\w+)"\s+value="(\d+)"', page))

    def save(**boxes):
        sent = shown | {f"boxes-{key}": count for key, count in boxes.items()}
        return Pages(gm).act("set_options", campaign.pk, option="budget", **sent)

    save(knowledge=11)
    save(personality=12)
    assert save(knowledge=13).status_code == 409
    budget = Api(gm).get(f"campaigns/{campaign.pk}/")["ruleset"]["budget"]
    assert (budget["knowledge"], budget["personality"]) == (11, 12)


def test_two_who_rename_a_category_are_told_of_the_clash(gm, campaign):
    assert 'name="was_name" value="Knowledge"' in Pages(gm).read("campaign_options", campaign.pk)
    sent = {"category": "knowledge", "was_name": "Knowledge"}
    Pages(gm).act("rename_category", campaign.pk, name="Lore", **sent)
    assert Pages(gm).act("rename_category", campaign.pk, name="Wits", **sent).status_code == 409
    body = {"category": "knowledge", "name": "Wits", "base": "Knowledge"}
    path = f"campaigns/{campaign.pk}/categories/rename/"
    assert Api(gm).send("POST", path, body).status_code == 409


def test_a_handout_has_a_new_address_for_a_new_portrait(gm, owner):
    entry = write_entry(actor=gm, name="Tam")
    handout = show_entry(actor=gm, entry=entry.pk)
    address = re.escape(reverse("handout_picture", args=[handout.pk]))
    shown = []
    for colour in ("red", "blue"):
        set_portrait(actor=gm, sitter=entry, image=picture(colour=colour))
        shown += re.findall(f'src="({address}[^"]*)"', Pages(owner).read("handout", handout.pk))
        assert Pages(owner).get(shown[-1]).content == picture(colour=colour)
    assert len(set(shown)) == 2


def test_a_mention_links_once_its_character_is_imported(owner, storman, outsider):
    passage = write_entry(actor=outsider, name="Rumour", text=f"@{storman.name} comes.").passages
    assert not passage.get().mentions.exists()
    file = json.dumps(export_character(owner, storman)).encode()
    arrived = import_character(actor=outsider, upload=file)
    assert passage.get().mentions.get().character == arrived


def test_a_program_that_changes_the_budget_keeps_anothers_change(gm, campaign):
    api, path = Api(gm), f"campaigns/{campaign.pk}/"
    read = api.get(path)["ruleset"]["budget"]
    api.patch(path, ruleset={"budget": {"knowledge": 11}})
    saved = api.patch(path, ruleset={"budget": read | {"personality": 12}}, base={"budget": read})
    assert saved["ruleset"]["budget"] == read | {"knowledge": 11, "personality": 12}


def test_an_old_page_of_the_server_changes_only_what_was_changed_on_it(db):
    pages = Pages(UserFactory(is_owner=True))
    pages.act("configure_server", open_registration="on")
    seen = dict(re.findall(r'name="(was_\w+)" value="(\w*)"', pages.read("server")))
    pages.act("configure_server", **seen)
    pages.act("configure_server", open_registration="on", private_webhooks="on", **seen)
    assert (Server.current().open_registration, Server.current().private_webhooks) == (False, True)


@pytest.mark.parametrize("newcomer", [False, True])
def test_undoing_a_story_begun_in_one_tap_keeps_its_frame_and_its_hero(newcomer, gm, storman):
    sheet = replace(sheet_of(storman), name="Zed") if newcomer else None
    frame = {"title": "The Stair", "premise": "We go down.", "danger": "fair"}
    story = begin(actor=storman.owner, characters=[storman.pk], sheet=sheet, **frame)
    undo(actor=gm)
    story.refresh_from_db()
    assert (story.is_draft, story.by_computer, story.premise) == (True, True, "We go down.")
    call_next(actor=storman.owner, story=story)
    assert story.participants.count() == (2 if newcomer else 1)


def test_an_epitaph_that_an_undo_brings_back_is_in_the_chronicle_again(gm, owner, storman):
    retire_character(actor=owner, character=storman)
    for epitaph in ("Gone fishing.", "", "Gone for good."):
        write_epitaph(actor=owner, character=storman, epitaph=epitaph)
    told = []
    for _ in range(3):
        undo(actor=owner)
        told.append(re.findall("Gone f[a-z ]+", Pages(gm).read("chronicle", gm.campaign_id)))
    assert told == [[], ["Gone fishing"], []]


def test_a_programs_list_of_categories_keeps_what_another_gm_did_meanwhile(gm):
    api, path = Api(gm), f"campaigns/{gm.campaign_id}/"
    read = api.get(path)["ruleset"]["categories"]
    first, second, third, *rest = read
    add_category(actor=gm, name="Oaths")
    rename_category(actor=gm, key=first["key"], name="Temper")
    move_category(actor=gm, key=second["key"], by=-1)

    def sent(*mine):
        return {"ruleset": {"categories": mine}, "base": {"categories": read}}

    clash = api.send("PATCH", path, sent(first | {"name": "Mood"}, second, third, *rest))
    assert clash.status_code == 409
    saved = api.patch(path, **sent(first, second, *rest, {"name": "Debts"}))["ruleset"]
    names = [second["name"], "Temper", *(each["name"] for each in rest), "Oaths", "Debts"]
    assert [each["name"] for each in saved["categories"]] == names
    read = saved["categories"]
    assert api.patch(path, **sent(*read[::-1]))["ruleset"]["categories"] == read[::-1]


def test_two_who_set_the_limit_are_told_of_the_clash(gm, campaign):
    page = Pages(gm).read("campaign_options", campaign.pk)
    shown = dict(re.findall(r'name="(was_life_growth)"\s+value="(\d*)"', page))

    def save(limit):
        fields = {"option": "life_growth", "life_growth": limit, **shown}
        return Pages(gm).act("set_options", campaign.pk, **fields).status_code

    assert [save(5), save(7)] == [204, 409]


def test_a_programs_ruleset_keeps_the_options_that_another_changed(gm, campaign):
    api, path = Api(gm), f"campaigns/{campaign.pk}/"
    read = api.patch(path, ruleset={"life_growth": None})["ruleset"]
    api.patch(path, ruleset={"life_growth": 5, "dice": "typed"})
    saved = api.patch(path, ruleset=read | {"foe_target": 2}, base={"options": read})
    assert saved["ruleset"] == read | {"life_growth": 5, "dice": "typed", "foe_target": 2}


def test_a_campaign_as_it_was_read_is_a_base(gm, campaign):
    api, path = Api(gm), f"campaigns/{campaign.pk}/"
    rules = (read := api.get(path))["ruleset"]
    add_category(actor=gm, name="Oaths")
    api.patch(path, ruleset={"dice": "typed", "budget": {"life": 6}})
    mine = rules | {"categories": [*rules["categories"], {"name": "Debts"}]}
    saved = api.patch(path, ruleset=mine, base=read)["ruleset"]
    assert [each["name"] for each in saved["categories"][-2:]] == ["Oaths", "Debts"]
    assert (saved["dice"], saved["budget"]["life"]) == ("typed", 6)


def test_an_entry_as_it_was_read_is_a_base(gm):
    api, path = Api(gm), f"entries/{write_entry(actor=gm, name='Hobble').pk}/"
    read = api.get(path)
    saved = api.patch(path, name="Hob", kind="person", secrecy="gm")
    assert api.patch(path, **read, base=read) == saved
    assert api.send("PATCH", path, {"name": "Bob", "base": read}).status_code == 409
