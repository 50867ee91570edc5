import pytest
from django.urls import reverse
from django.utils.html import escape

from campaigns.table.commands.deaths_door import die
from characters.commands.storing import pay
from characters.queries.values import sheet_of
from tests.checks import queries_in
from tests.clients import Pages
from tests.factories import AWKWARD_NAMES, CharacterFactory
from tests.table.play import with_options

TABS = ["sheet", "rewards", "edit_sheet", "correct_sheet", "character_more"]


def with_traits(owner, count):
    traits = ", ".join(f"Lore {number} [ ][ ]" for number in range(count))
    items = "".join(f"Treasure (Axe {number}): Sharp [ ]\n" for number in range(count))
    character = CharacterFactory(owner=owner, sheet=f"Ann\nKnowledge: {traits}\nLife [ ]\n{items}")
    for _ in range(count):
        pay(character, 1, "A gift")
    return character


@pytest.mark.parametrize("route", TABS)
def test_a_page_takes_no_more_queries_for_a_longer_sheet(gm, owner, route):
    pages, short, long = Pages(gm), with_traits(owner, 2), with_traits(owner, 4)
    pages.read(route, short.pk)
    few = queries_in(lambda: pages.read(route, short.pk))
    assert queries_in(lambda: pages.read(route, long.pk)) == few


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_names_stay_text(gm, name):
    sheet = f"\\{name}\nKnowledge: {name} [ ]\nLife [ ]\nTreasure ({name}): {name} [ ]\nRewards: 1"
    pages, character = Pages(gm), CharacterFactory(owner=gm, sheet=sheet, notes=name)
    for route in TABS:
        html = pages.read(route, character.pk)
        assert escape(name) in html
        assert "’ <b>" not in html


def test_only_those_who_control_a_sheet_get_its_buttons(gm, owner, other, spectator, storman):
    sheets = [Pages(who).read("sheet", storman.pk) for who in (gm, owner, other, spectator)]
    assert ['<button class="trait"' in html for html in sheets] == [True, True, False, False]
    assert all("Adult History has 4 boxes; the budget is 2." in html for html in sheets)


@pytest.mark.parametrize(("option", "shown"), [("all", 2), ("good_evil", 1), ("none", 0)])
def test_the_sheet_shows_the_ratings_in_play(owner, storman, campaign, option, shown):
    with_options(campaign, ratings=option)
    html = Pages(owner).read("sheet", storman.pk)
    assert html.count("<small>Good") + html.count("<small>Law") == shown


def test_a_tap_during_a_conflict_leads_to_the_table(owner, storman, conflict, campaign):
    pages, trait = Pages(owner), storman.traits.get(name="Bullied")
    assert "Go to the table" in pages.read("sheet", storman.pk)
    response = pages.act("check_box", storman.pk, trait=trait.pk)
    assert response["HX-Redirect"] == reverse("table", args=[campaign.pk])
    assert not storman.traits.filter(checked=1).exists()


@pytest.mark.parametrize(
    ("names", "boxes"), [(["A", "", " "], [3]), (["A", "B", ""], [2, 1]), ("ABC", [1, 1, 1])]
)
def test_an_items_boxes_go_round_the_traits_that_are_named(other, ysolde, names, boxes):
    Pages(other).act("spend_reward", ysolde.pk, kind="new_item", name="Axe", share=list(names))
    assert [trait.boxes for trait in sheet_of(ysolde).items[1].traits] == boxes


def test_an_unavailable_purchase_says_why(owner, storman):
    pay(storman, 1, "A gift")
    html = Pages(owner).read("rewards", storman.pk)
    assert "has no item to improve" in html
    assert "has no checked Life box to heal" in html


def test_the_memorial_tells_of_the_end_and_leads_to_a_new_character(owner, storman, play):
    pages = Pages(owner)
    assert pages.get(reverse("memorial", args=[storman.pk])).status_code == 302
    play.face(storman, 6, 6, 6, 6)
    die(actor=owner, character=storman, confirm=True)
    pages.act("write_epitaph", storman.pk, epitaph="He would not stop talking.")
    html = pages.read("memorial", storman.pk)
    for words in ("Fell in <cite>The Drowned Bell", "stop talking.", "Make a new character"):
        assert words in html


def test_a_link_to_a_deleted_character_still_answers(owner, other, storman):
    Pages(owner).act("delete_character", storman.pk)
    mine, theirs = (Pages(who).read("sheet", storman.pk) for who in (owner, other))
    assert "was deleted" in theirs
    assert "Necromancer" not in theirs
    assert ["Restore</button>" in html for html in (mine, theirs)] == [True, False]


def test_what_bars_every_purchase_is_said_once(owner, other, storman):
    assert Pages(owner).read("rewards", storman.pk).count("has no Reward points") == 1
    pay(storman, 1, "A gift")
    storman.save()
    assert Pages(other).read("rewards", storman.pk).count("’s to spend") == 1


def test_a_sheet_with_no_traits_says_how_to_add_them(owner):
    html = Pages(owner).read("sheet", CharacterFactory(owner=owner, sheet="Ann\nLife [ ]").pk)
    assert ("Add some" in html, "Tap a" in html) == (True, False)


def test_the_departed_keep_their_ledger_and_are_offered_nothing(owner, storman):
    Pages(owner).act("retire_character", storman.pk)
    assert reverse("rewards", args=[storman.pk]) in Pages(owner).read("memorial", storman.pk)
    html = Pages(owner).read("rewards", storman.pk)
    assert ("Ledger" in html, "A new trait" in html) == (True, False)
