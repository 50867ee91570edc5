import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from characters.models import Character
from characters.queries.values import sheet_of
from heartbreaker.rules import notation
from tests.clients import Pages
from tests.factories import BJORN, PARTY_TEXT, STORMAN_TEXT
from tests.table.play import with_options


def rows(*traits):
    categories, names, boxes = zip(*traits, strict=True)
    zeros = [0] * len(traits)
    plain = {"row_id": zeros, "row_checked": zeros, "row_tag": [""] * len(traits)}
    return {"row_category": categories, "row_name": names, "row_boxes": boxes, **plain}


BUILT = rows(("knowledge", "Rivers", 3), ("knowledge", " ", 1), ("life", "Life", 4))


def test_the_builder_counts_down_and_then_saves(owner, campaign):
    pages = Pages(owner)
    tally = pages.act("tally_sheet", campaign.pk, budgeted=1, **BUILT).text
    assert "21 boxes left to share" in tally
    assert "1 box left" in tally
    assert not Character.objects.exists()
    pages.act("build_character", campaign.pk, name="Ann", **BUILT)
    written = notation.write(sheet_of(Character.objects.get()))
    assert written == "Ann\nKnowledge: Rivers [ ][ ][ ]\nLife [ ][ ][ ][ ]\n"


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"row_boxes": [3, "", 4]}, "needs a number"),
        ({"row_boxes": [999, 1, 4]}, "from 1 to 200"),
        ({"row_category": ["spells", "knowledge", "life"]}, "damaged"),
        ({"row_name": ["Rivers", "rivers", "Life"]}, "named twice"),
        ({"good": -1}, "0 or more"),
    ],
)
def test_a_fault_shows_while_building_and_saves_nothing(owner, campaign, fields, cause):
    pages, form = Pages(owner), BUILT | fields
    assert cause in pages.act("tally_sheet", campaign.pk, **form).text
    response = pages.act("build_character", campaign.pk, name="Ann", **form)
    assert (response.status_code, cause in response.text) == (400, True)
    assert not Character.objects.exists()


def test_an_upload_is_previewed_with_its_warnings(owner, campaign):
    upload = SimpleUploadedFile("storman.txt", STORMAN_TEXT.encode("utf-16"))
    html = Pages(owner).act("preview_sheet", campaign.pk, upload=upload).text
    assert "Adult History has 4 boxes; the budget is 2." in html
    assert "4×2 + 3 + 4" in html
    assert not Character.objects.exists()


def test_an_error_names_the_line_and_keeps_the_text(owner, campaign):
    html = Pages(owner).act("preview_sheet", campaign.pk, sheet="\nAnn\nSpells: <b> [ ]").text
    assert "Line 3: “Spells” is not a category." in html
    assert ">\n\nAnn\nSpells: &lt;b&gt; [ ]</textarea>" in html


def test_only_the_chosen_of_a_party_are_added(owner, campaign):
    pages = Pages(owner)
    assert pages.act("accept_sheets", campaign.pk, sheet=PARTY_TEXT).status_code == 400
    pages.act("accept_sheets", campaign.pk, sheet=PARTY_TEXT, take=1)
    assert sheet_of(Character.objects.get()) == BJORN


def test_a_ready_made_character_is_one_tap_away(owner, campaign):
    pages = Pages(owner)
    pages.act("take_ready_made", campaign.pk, character="oshu")
    assert Character.objects.get().name == "Brother Oshu"
    assert "In the party" in pages.read("new_character", campaign.pk)


def test_a_blank_sheet_follows_the_campaigns_budget(spectator, campaign):
    with_options(campaign, budget={"knowledge": 7, "life": 2})
    assert "Knowledge · 7 boxes" in Pages(spectator).read("blank_sheet", campaign.pk)
