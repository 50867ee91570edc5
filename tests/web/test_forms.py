"""All of a form's errors come at once, each by its field, with scripts or without."""

import re

from django.urls import reverse

from heartbreaker import resources
from heartbreaker.accounts.models import Server
from tests.clients import Pages

WRONG = {"name": " ", "kind": "dragon", "text": "Kept <b>words</b>", "secrecy": "gm"}


def marked(response):
    return re.findall(r'data-field="(\w+)"', response.text)


def test_a_script_is_told_every_error(gm, campaign):
    refusal = Pages(gm).act("write_entry", campaign.pk, **WRONG)
    assert (refusal.status_code, marked(refusal)) == (400, ["name", "kind"])
    assert "The name cannot be empty." in refusal.text


def test_without_scripts_the_form_comes_back_filled_in(gm, campaign):
    address = reverse("write_entry", args=[campaign.pk])
    page = Pages(gm).post(address, WRONG | {"back": "/journal/"})
    assert (page.status_code, marked(page)) == (400, ["name", "kind"])
    assert f'action="{address}"' in page.text
    assert "Kept &lt;b&gt;words&lt;/b&gt;</textarea>" in page.text
    assert re.search(r'value="gm"[^>]* checked', page.text)
    assert 'name="back" value="/journal/"' in page.text


def test_without_scripts_any_other_refusal_hands_the_words_back(owner, campaign):
    """Going back finds the form empty, or gone."""
    address = reverse("add_passage", args=[404])
    page = Pages(owner).post(address, WRONG | {"was_text": "Old words", "back": "/journal/"})
    assert page.status_code == 404
    assert re.findall(r"(?s)<textarea[^>]*>(.*?)</", page.text) == ["Kept &lt;b&gt;words&lt;/b&gt;"]
    rows = {"row_category": ["profession"] * 2, "row_name": ["Tinker", "spy"], "row_id": [0, 0]}
    page = Pages(owner).post(reverse("build_character", args=[campaign.pk]), rows)
    assert ">Tinker\nspy</textarea>" in page.text
    assert "<textarea" not in Pages(owner).post(address, {"new_password": "Open Sesame"}).text


def test_a_command_s_refusal_stands_by_its_field_too(owner, campaign):
    address = reverse("write_entry", args=[campaign.pk])
    page = Pages(owner).post(address, {"name": "Old Tom", "secrecy": "gm"})
    assert (page.status_code, marked(page)) == (403, ["secrecy"])
    assert 'value="Old Tom"' in page.text


def test_a_new_account_is_told_all_that_is_wrong_and_gets_no_password_back(client, db):
    Server.objects.update_or_create(pk=Server.current().pk, defaults={"open_registration": True})
    page = client.post(reverse("register"), {"name": "N" * 201, "password": "12345"})
    assert (page.status_code, marked(page)) == (400, ["name", "username", "password"])
    assert "12345" not in page.text


def test_a_checkbox_stands_beside_its_label(owner):
    assert re.search(r'class="check">\s*<input type="checkbox"', Pages(owner).read("tokens"))


def test_no_template_types_a_limit_of_its_own():
    templates = list(resources.TEMPLATES.rglob("*.html"))
    typed = re.compile(r"""maxlength=["']?\d""")
    assert len(templates) > 100
    assert [each.name for each in templates if typed.search(each.read_text("utf-8"))] == []


def test_only_a_search_cuts_a_paste_short(owner):
    templates = resources.TEMPLATES.rglob("*.html")
    cutting = [each.parent.name for each in templates if "maxlength" in each.read_text("utf-8")]
    assert cutting == ["search"]
    assert "maxlength" not in Pages(owner).read("new_story", owner.campaign_id)
