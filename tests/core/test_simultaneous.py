"""Forms that two people have open at once."""

import re
from html import unescape

import pytest
from django.urls import reverse

from campaigns.journal.commands.entries import write_entry
from campaigns.journal.commands.passages import edit_passage
from campaigns.stories.commands.prompts import add_prompt, take_prompt
from campaigns.stories.commands.scenes import add_scene
from campaigns.stories.commands.stories import reframe_story
from tests.clients import Api, Pages
from tests.heel.games import play_until, rig, seated


def test_without_scripts_a_clash_is_settled_on_its_own_page(gm, owner):
    base = "He is tall. He owes us."
    passage = write_entry(actor=gm, name="Tam", text=base).passages.get()
    edit_passage(actor=gm, passage=passage, text="He is thin. He paid.")
    pages, path = Pages(owner), reverse("edit_passage", args=[passage.pk])
    clash = pages.post(path, {"was_text": base, "text": 'He is "short". He owes us.'})
    assert clash.status_code == 409
    hidden = re.findall(r'type="hidden" name="(\w+)" value="(.*?)"', clash.text)
    (mine,) = re.findall(r'value="(mine:\w+)"', clash.text)
    pages.post(path, {name: unescape(value) for name, value in hidden} | {"settle": mine})
    passage.refresh_from_db()
    assert passage.text == 'He is "short". He paid.'


def test_a_gm_who_takes_a_prompt_while_typing_keeps_both(gm, draft):
    encounter = draft.encounters.first()
    take_prompt(actor=gm, encounter=encounter)
    prompt = encounter.notes
    form = {"was_title": "", "title": "", "was_notes": "", "notes": "Mine."}
    assert Pages(gm).act("prepare_encounter", encounter.pk, **form).status_code == 204
    encounter.refresh_from_db()
    assert encounter.notes == f"{prompt}\n\nMine."


def test_two_changes_to_a_cast_both_stand(gm, draft, storman, ysolde, bjorn):
    seen = {"characters": [storman.pk, ysolde.pk]}
    reframe_story(actor=gm, story=draft, characters=[storman.pk, ysolde.pk, bjorn.pk], seen=seen)
    reframe_story(actor=gm, story=draft, characters=[ysolde.pk], seen=seen)
    assert {part.character for part in draft.participants.all()} == {ysolde, bjorn}


def test_renaming_a_member_on_an_old_page_leaves_their_role(gm, owner):
    pages = Pages(gm)
    assert 'name="was_role"' in pages.read("campaign_settings", gm.campaign_id)
    found = {"was_name": "Olive", "name": "Olive", "was_role": "player", "role": "player"}
    pages.act("change_member", owner.pk, **found | {"role": "spectator"})
    pages.act("change_member", owner.pk, **found | {"name": "Liv"})
    owner.refresh_from_db()
    assert (owner.name, owner.role) == ("Liv", "spectator")
    assert pages.act("change_member", owner.pk, **found | {"name": "Ollie"}).status_code == 409


def test_two_edits_of_a_campaigns_own_prompt_both_stand(gm):
    base = {"title": "Toll", "text": "A toll for {trait}. Nobody pays."}
    prompt = add_prompt(actor=gm, category="profession", **base)
    Api(gm).patch(f"prompts/{prompt.pk}/", text="A fine for {trait}. Nobody pays.", base=base)
    form = {"was_title": "Toll", "title": "Dues", "was_text": base["text"]}
    Pages(gm).act("edit_prompt", prompt.pk, text="A toll for {trait}. All pay.", **form)
    prompt.refresh_from_db()
    assert (prompt.title, prompt.text) == ("Dues", "A fine for {trait}. All pay.")


def test_two_first_notes_are_kept_apart(gm, owner, storman):
    path = f"characters/{storman.pk}/"
    base = Api(owner).get(path)
    Api(gm).patch(path, notes="40 crowns", base=base)
    merged = Api(owner).patch(path, notes="Wants revenge", base=base)
    assert merged["notes"] == "40 crowns\n\nWants revenge"


def test_a_cast_is_merged_from_the_page_and_the_api(gm, draft, storman, ysolde, bjorn):
    pages, found = Pages(gm), [storman.pk, ysolde.pk]
    form = pages.read("edit_story", draft.pk)
    hidden = {name: unescape(v) for name, v in re.findall(r'name="(was_\w+)" value="(.*?)"', form)}
    hidden["in_cast"] = re.findall(r'name="in_cast" value="(.*?)"', form)
    path, base = f"stories/{draft.pk}/", {"characters": found}
    Api(gm).patch(path, characters=[*found, bjorn.pk], base=base)
    frame = {"title": draft.title, "setting": draft.setting, "premise": draft.premise}
    pages.act("reframe_story", draft.pk, recast=1, characters=[ysolde.pk], **frame, **hidden)
    assert Api(gm).get(path)["characters"] == [ysolde.pk, bjorn.pk]
    assert Api(gm).patch(path, characters=found, base=base)["characters"] == [ysolde.pk, bjorn.pk]


@pytest.mark.parametrize("by", ["page", "api"])
def test_two_plans_for_one_cell_of_the_stones_clash(gm, draft, storman, by):
    scene, who = add_scene(actor=gm, story=draft), storman.pk

    def plan(stones, **settle):
        if by == "page":
            cell = {f"was_stones-{who}": "", f"stones-{who}": stones}
            return Pages(gm).act("plan_stones", scene.pk, character=who, **cell)
        body = {"character": who, "stones": stones, "base": {"stones": None}, **settle}
        return Api(gm).send("POST", f"scenes/{scene.pk}/stones/", body)

    plan(3)
    clash = plan(2)
    assert (scene.allotments.get().stones, clash.status_code) == (3, 409)
    if by == "api":
        plan(2, settle=clash.json()["choices"]["mine"])
        assert scene.allotments.get().stones == 2


@pytest.mark.parametrize("by", ["page", "api"])
def test_two_settings_for_the_final_battle_clash(monkeypatch, owner, other, by):
    rig(monkeypatch)
    game = seated(owner, other)
    play_until("battle", game, owner, other)

    def tell(who, text):
        if by == "page":
            return Pages(who).act("heel_narrate", game.pk, part="setting", text=text, was_text="")
        body = {"part": "setting", "text": text, "base": {"text": ""}}
        return Api(who).send("POST", f"heel/{game.pk}/narrate/", body)

    tell(owner, "A lighthouse")
    clash = tell(other, "The moon")
    assert (game.captions.get(part="setting").text, clash.status_code) == ("A lighthouse", 409)
