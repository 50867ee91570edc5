import re
from io import BytesIO

import pytest
from django.template import Context, Template
from django.test import Client
from django.urls import reverse
from PIL import Image

from campaigns.handouts import commands
from campaigns.journal.commands import entries, passages
from campaigns.models.handout import PICTURE_SIDE
from campaigns.models.journal import Secrecy
from campaigns.table.commands.tv import share_table
from tests.checks import refused
from tests.clients import Api, Pages
from tests.pictures import picture


def screen_of(viewer):
    return Template("{% load handouts %}{% handout viewer %}").render(Context({"viewer": viewer}))


@pytest.fixture
def letter(gm):
    entry = entries.write_entry(actor=gm, name="A letter", text="Come at dusk.", secrecy=Secrecy.GM)
    for secrecy in (Secrecy.GM, Secrecy.OWN):
        passages.add_passage(actor=gm, entry=entry, text="It is a forgery.", secrecy=secrecy)
    return entry


def test_no_screen_shows_a_secret_passage_not_even_the_gms(gm, owner, letter):
    with refused("secret_entry"):
        commands.show_entry(actor=gm, entry=letter.pk)
    shown = Api(gm).post(f"campaigns/{gm.campaign_id}/handouts/", entry=letter.pk, reveal=True)
    assert [passage["text"] for passage in shown["passages"]] == ["Come at dusk."]
    for viewer in (gm, owner):
        for page in (screen_of(viewer), Pages(viewer).read("handout", shown["id"])):
            assert ("dusk" in page, "forgery" in page) == (True, False)


def test_an_entry_that_is_hidden_again_leaves_the_table_and_the_feed(gm, owner, letter):
    handout = commands.show_entry(actor=gm, entry=letter.pk, reveal=True)
    assert "A letter" in Pages(owner).read("feed", gm.campaign_id)
    entries.edit_entry(actor=gm, entry=letter, secrecy=Secrecy.GM)
    pages = [Pages(owner).read(route, gm.campaign_id) for route in ("feed", "handouts")]
    assert "A letter" not in screen_of(owner) + "".join(pages)
    assert Api(owner).send("GET", f"handouts/{handout.pk}/").status_code == 404


def test_a_picture_stays_readable_and_reaches_the_tv_while_it_is_on_show(gm, owner):
    Image.new("RGB", (3000, 1500)).save(upload := BytesIO(), "JPEG")
    upload.seek(0)
    assert (
        Pages(gm).act("show_picture", gm.campaign_id, image=upload, title="Map").status_code == 204
    )
    handout = gm.campaign.handouts.get()
    image = Pages(owner).get(reverse("handout_picture", args=[handout.pk])).content
    assert Image.open(BytesIO(image)).size == (PICTURE_SIDE, PICTURE_SIDE // 2)
    share_table(actor=gm)
    tv = reverse("tv_handout", args=[gm.campaign.invitations.get(kind="table").code])
    assert Client().get(tv).content == image
    Api(gm).patch(f"handouts/{handout.pk}/", showing=False)
    assert (Client().get(tv).status_code, "Map" in screen_of(owner)) == (404, False)


def test_one_is_on_show_and_a_removed_one_leaves_the_feed(gm, owner):
    image = commands.prepare_picture(gm, picture())
    first, _ = (
        commands.show_picture(actor=gm, image=image, title=name) for name in ("Oops", "Map")
    )
    kept = Api(owner).get(f"campaigns/{gm.campaign_id}/handouts/")["results"]
    assert [(each["title"], each["showing"]) for each in kept] == [("Map", True), ("Oops", False)]
    assert Pages(gm).read("handouts", gm.campaign_id).count("Erase it for good") == 2
    commands.remove_handout(actor=gm, handout=first)
    assert "Oops" not in Pages(owner).read("feed", gm.campaign_id)


@pytest.mark.parametrize("limit", ["MAX_PICTURES", "MAX_PICTURE_BYTES"])
def test_the_pictures_of_a_campaign_are_limited(gm, limit, monkeypatch):
    image = commands.prepare_picture(gm, picture())
    monkeypatch.setattr(commands, limit, 1 if limit == "MAX_PICTURES" else 2 * len(image) - 1)
    commands.show_picture(actor=gm, image=image)
    with refused("too_many"):
        commands.show_picture(actor=gm, image=image)


def test_only_a_picture_is_said_to_be_erased(gm, letter):
    commands.show_entry(actor=gm, entry=letter.pk, reveal=True)
    gm.campaign.entries.update(portrait="abc")
    assert "Erase it for good" not in Pages(gm).read("handouts", gm.campaign_id)


def test_without_scripts_a_refused_entry_is_still_chosen(gm, letter):
    page = Pages(gm).post(reverse("show_entry", args=[gm.campaign_id]), {"entry": letter.pk}).text
    assert f'value="{letter.pk}" selected' in page


def test_namesakes_can_be_told_apart_before_one_is_revealed(gm, letter):
    for text in ("Burn this.", "", ""):
        entries.write_entry(actor=gm, name="A letter", text=text, secrecy=Secrecy.GM)
    page = Pages(gm).read("handouts", gm.campaign_id)
    offered = re.findall(r'<option value="\d+"[^>]*>([^<]*)', page)
    assert offered == [
        "A letter (secret): Come at dusk.",
        "A letter (secret): Burn this.",
        "A letter (secret)",
        "A letter (secret), 2",
    ]
