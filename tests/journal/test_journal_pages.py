from itertools import pairwise

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.urls import reverse

from campaigns.chronicle.commands import add_recollection
from campaigns.journal.commands.entries import edit_entry, write_entry
from campaigns.journal.commands.passages import add_passage
from campaigns.journal.queries.connections import Tie, ties
from campaigns.journal.queries.subjects import Subject
from campaigns.journal.views.map_layout import NARROW, ROW, WIDE, draw
from campaigns.models.journal import Secrecy
from campaigns.portraits.pictures import make_portrait
from tests.checks import queries_in
from tests.clients import Api, Pages
from tests.factories import AWKWARD_NAMES, CharacterFactory, StoryFactory
from tests.journal.memories import a_journal, an_evening, an_interlude, chatter
from tests.pictures import picture
from tests.table.play import with_options


def addresses(campaign, entry, character):
    routes = ("journal", "connections_map", "chronicle", "log", "search", "suggestions")
    return [
        *(f"{reverse(route, args=[campaign.pk])}?q=o" for route in routes),
        reverse("entry", args=[entry.pk]),
        reverse("character_history", args=[character.pk]),
    ]


def test_query_counts_stay_the_same_when_the_rows_double(campaign, play, storman, gm, owner):
    hobble, pages = a_journal(gm, owner), Pages(gm)
    an_evening(play, storman)
    an_interlude(owner)

    def counts():
        return [queries_in(lambda a=a: pages.get(a)) for a in addresses(campaign, hobble, storman)]

    before = counts()
    a_journal(gm, owner)
    an_interlude(owner)
    StoryFactory(campaign=campaign, characters=[CharacterFactory(owner=owner)])
    add_passage(actor=owner, entry=hobble, text="@Hobble of @Storisvil")
    add_recollection(actor=gm, text="More.")
    assert counts() == before


@pytest.mark.skipif(connection.vendor != "sqlite", reason="It counts SQLite's steps.")
def test_the_work_does_not_grow_with_the_log(campaign, play, storman, gm):
    session, pages = an_evening(play, storman), Pages(gm)
    chronicle = reverse("chronicle", args=[campaign.pk])
    views = [chronicle, f"{chronicle}?story={play.story.pk}", f"{chronicle}?session={session.pk}"]
    views += [reverse("log", args=[campaign.pk]), reverse("character_history", args=[storman.pk])]

    def work(address):
        steps = []
        connection.connection.set_progress_handler(lambda: steps.append(1), 100)
        pages.get(address)
        connection.connection.set_progress_handler(None, 0)
        return len(steps)

    chatter(gm, 600)
    before = [work(address) for address in views]
    chatter(gm, 3000)
    assert [work(address) for address in views] == pytest.approx(before, rel=0.1, abs=5)


def test_names_stay_text(campaign, gm):
    name = AWKWARD_NAMES[0]
    character = CharacterFactory(owner=gm, name=name)
    write_entry(actor=gm, name=f"O {name}", text=name)
    entry = write_entry(actor=gm, name=name, text=f"@{name} and @O {name}")
    add_recollection(actor=gm, text=name)
    for address in addresses(campaign, entry, character):
        page = Pages(gm).get(address).text
        assert "<b>" not in page
        assert "&lt;b&gt;" in page


def test_an_old_form_does_not_reveal_what_has_since_been_hidden(gm):
    entry = write_entry(actor=gm, name="Spy")
    edit_entry(actor=gm, entry=entry, secrecy=Secrecy.GM)
    Pages(gm).act("edit_entry", entry.pk, name="Mole", secrecy="public", was_secrecy="public")
    entry.refresh_from_db()
    assert (entry.name, entry.secrecy) == ("Mole", Secrecy.GM)


def test_a_form_that_says_gm_only_never_saves_for_everyone(gm):
    """It began on a secret that has been revealed since, and its choice has been ticked again."""
    entry = write_entry(actor=gm, name="Tom", text="A smith.")
    passage, pages = entry.passages.get(), Pages(gm)
    chosen = {"secrecy": "gm", "was_secrecy": "gm"}
    for was_readers, status, readers in (("gm", 409, "public"), ("public", 204, "gm")):
        sent = pages.act("edit_passage", passage.pk, text="Spy.", was_readers=was_readers, **chosen)
        passage.refresh_from_db()
        assert (sent.status_code, passage.secrecy) == (status, readers)
        sent = pages.act("edit_entry", entry.pk, name="Spy", was_readers=was_readers, **chosen)
        entry.refresh_from_db()
        assert (sent.status_code, entry.secrecy) == (status, readers)


def test_a_portrait_stops_if_its_entry_is_revealed_while_it_is_being_made(gm, monkeypatch):
    entry = write_entry(actor=gm, name="The masked one", secrecy="gm")

    def slowly(upload):
        edit_entry(actor=gm, entry=entry, secrecy="public")
        return make_portrait(upload)

    monkeypatch.setattr("campaigns.portraits.views.make_portrait", slowly)
    image = SimpleUploadedFile("a.png", picture())
    sent = Pages(gm).act("set_entry_portrait", entry.pk, image=image, was_readers="gm")
    entry.refresh_from_db()
    assert (sent.status_code, entry.portrait) == (409, "")

    edit_entry(actor=gm, entry=entry, secrecy="gm")
    monkeypatch.setattr("api.views.portraits.make_portrait", slowly)
    sent = Api(gm).client.put(f"/api/v1/entries/{entry.pk}/portrait/", picture(), "image/png")
    entry.refresh_from_db()
    assert (sent.status_code, entry.portrait) == (409, "")


def test_an_uploaded_portrait_appears_on_the_sheet(storman, owner):
    pages = Pages(owner)
    assert "Choose a picture" in pages.act("set_character_portrait", storman.pk).text
    pages.act("set_character_portrait", storman.pk, image=SimpleUploadedFile("a.png", picture()))
    address = reverse("character_portrait", args=[storman.pk])
    assert f'src="{address}?v=' in pages.read("sheet", storman.pk)
    assert pages.get(address)["Cache-Control"].startswith("private")


def test_the_rules_are_open_to_all_and_show_a_campaigns_options(client, campaign, owner):
    with_options(campaign, foe_target=3)
    assert "succeeds on 4 or more" in client.get(reverse("rules")).text
    assert "Opposition: Grim (not the default)" in Pages(owner).read("campaign_rules", campaign.pk)


@pytest.mark.parametrize("paper", [WIDE, NARROW])
def test_the_map_gives_every_name_a_row_and_lists_what_it_cannot_draw(gm, storman, paper):
    friends = [Tie(Subject("person", n, "Friend"), Subject.of(storman)) for n in range(80)]
    drawing = draw(ties(gm) + friends, paper)
    assert (len(drawing.spots), len(drawing.strokes), drawing.left_out) == (81, 80, 3)
    spots = sorted((spot.x, spot.y) for spot in drawing.spots)
    assert all(a[0] < b[0] or b[1] - a[1] >= ROW - 1 for a, b in pairwise(spots))


def test_the_index_shows_a_mention_as_a_plain_name(owner):
    write_entry(actor=owner, name="Tam", text="Knows @Hobble. Write to tam@ford.")
    assert "Knows Hobble. Write to tam@ford." in Pages(owner).read("journal", owner.campaign_id)


def test_the_map_tells_friend_from_foe_and_marks_the_dead(gm):
    ties = "Ada (Ally) [ ], Bo (Enemy) [ ], Cy (Dead Friend) [ ], Wren (Rival) [ ]"
    CharacterFactory(owner=gm, sheet="Wren\nLife [ ]", status="dead")
    tam = CharacterFactory(owner=gm, sheet=f"Tam\nConnections: {ties}\nLife [ ]")
    write_entry(actor=gm, name="The ford", text="@Tam fell in.")
    page = Pages(gm).get(reverse("connections_map", args=[gm.campaign_id]))
    circle = page.context["circle"]
    groups = (circle.friends, circle.foes, circle.others)
    assert page.context["who"] == tam
    assert [[(each.subject.name, each.dead) for each in group] for group in groups] == [
        [("Ada", False)],
        [("Bo", False), ("Wren", True)],
        [("Cy", True)],
    ]
    assert [subject.name for subject in circle.mentions] == ["The ford"]


def test_two_who_start_an_entry_for_one_connection_share_it(gm, owner, storman):
    trait = storman.traits.filter(category="connections").first()
    fields = {"name": "Eveliese", "kind": "person", "trait": trait.pk}
    replies = [Pages(who).act("write_entry", gm.campaign_id, **fields) for who in (gm, owner)]
    there = reverse("entry", args=[gm.campaign.entries.get().pk])
    assert [reply["HX-Redirect"] for reply in replies] == [there, there]


@pytest.mark.parametrize(
    ("sent", "is_told"),
    [("Tall. Rich.", True), ("Tall. Old. Rich.", False), ("Tall.", False)],
    ids=["joined", "holds the other edit already", "no edit"],
)
def test_a_plain_form_is_told_when_two_edits_were_joined(gm, owner, sent, is_told):
    entry = write_entry(actor=gm, name="Tom", text="Tall.")
    passage, pages = entry.passages.get(), Pages(owner)
    Pages(gm).act("edit_passage", passage.pk, text="Tall. Old.", was_text="Tall.")
    pages.post(reverse("edit_passage", args=[passage.pk]), {"text": sent, "was_text": "Tall."})
    assert ("both edits were joined" in pages.read("entry", entry.pk)) == is_told
