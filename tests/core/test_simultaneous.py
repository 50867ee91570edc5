"""Forms that two people have open at once."""

import re
from html import unescape

from django.urls import reverse

from campaigns.journal.commands.entries import write_entry
from campaigns.journal.commands.passages import edit_passage
from campaigns.stories.commands.prompts import add_prompt, take_prompt
from campaigns.stories.commands.stories import reframe_story
from tests.clients import Api, Pages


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
