"""Mentions as people type them, two things of one name, and a journal of many."""

import re

import pytest
from django.db.models.signals import post_init

from campaigns.core.commands.members import remove_member
from campaigns.core.control import characters_in, names_apart
from campaigns.journal.commands.entries import edit_entry, write_entry
from campaigns.journal.commands.passages import edit_passage, restore_passage
from campaigns.journal.queries.passages import read_passage
from campaigns.journal.queries.subjects import suggestions
from campaigns.journal.views.pages import EACH_SHELF
from campaigns.models.journal import Entry, Mention, Passage, Secrecy
from tests.clients import Api, Pages
from tests.factories import CharacterFactory


def written(actor, text):
    return write_entry(actor=actor, name="Notes", text=text).passages.get()


def linked(viewer, passage):
    return [each.subject.id for each in read_passage(viewer, passage).mentions]


@pytest.mark.parametrize(("name", "typed"), [("Tam’s Inn", "tam's"), ("Tam's Inn", "Tam’s")])
def test_either_apostrophe_mentions_the_other(owner, name, typed):
    inn = write_entry(actor=owner, name=name)
    passage = written(owner, f"At @{typed} inn.")
    assert linked(owner, passage) == [inn.pk]
    assert f'/journal/{inn.pk}/"' in read_passage(owner, passage).html
    assert [each.name for each in suggestions(owner, typed)] == [name]


def test_a_mention_links_once_its_entry_is_there_for_its_author(gm, owner):
    old = write_entry(actor=owner, name="Old")
    passage = written(owner, "Ask @old Tom about @Éire and the @Cult, not @Tomas.")
    assert linked(owner, passage) == [old.pk]
    tom, eire = (write_entry(actor=gm, name=name) for name in ("Old Tom", "éire"))
    write_entry(actor=gm, name="Tom")
    write_entry(actor=gm, name="Old Tom")
    cult = write_entry(actor=gm, name="Cult", secrecy=Secrecy.GM)
    assert linked(gm, passage) == [tom.pk, eire.pk]
    edit_entry(actor=gm, entry=cult, secrecy=Secrecy.PUBLIC)
    assert linked(owner, passage) == [tom.pk, eire.pk, cult.pk]


def test_each_of_several_with_one_name_can_be_mentioned(gm, owner):
    rows = [write_entry(actor=owner, name="Ash", kind=kind) for kind in ("place", "place", "thing")]
    write_entry(actor=gm, name="Ash", kind="place", secrecy=Secrecy.GM)
    offered = suggestions(owner, "as")
    assert [each.label for each in offered] == ["Ash", "Ash (place)", "Ash (place, 2)"]
    passage = written(owner, " ".join(f"@{each.label}" for each in offered))
    edit_passage(actor=owner, passage=passage, text=f"{read_passage(owner, passage).text} too.")
    assert linked(owner, passage) == [row.pk for row in reversed(rows)]
    assert "(place" not in read_passage(owner, passage).html


@pytest.mark.parametrize("first", ["Tom", "The Boy"])
def test_mentions_stay_apart_when_a_rename_makes_namesakes(gm, owner, first):
    tom, stranger = (write_entry(actor=gm, name=name) for name in (first, "The Stranger"))
    passage = written(owner, f"@{first} fought @The Stranger.")
    for entry in (tom, stranger):
        edit_entry(actor=gm, entry=entry, name="Tom")
    read = read_passage(owner, passage)
    assert re.findall(r'/journal/(\d+)/"[^>]*>Tom<', read.html) == [f"{tom.pk}", f"{stranger.pk}"]
    edit_passage(actor=owner, passage=passage, text=f"{read.text} We ran.", base=read.text)
    edit_entry(actor=gm, entry=stranger, name="Young Tom")
    assert read_passage(owner, passage).text == "@Tom fought @Young Tom. We ran."
    restore_passage(actor=owner, version=passage.versions.get())
    assert read_passage(owner, passage).text == "@Tom fought @Young Tom."


def test_a_rename_neither_takes_nor_betrays_a_secret_namesakes_mention(gm, owner):
    stranger = write_entry(actor=gm, name="The Stranger")
    secret = write_entry(actor=gm, name="Tom", secrecy=Secrecy.GM)
    passage = written(gm, "@Tom fought @The Stranger.")
    edit_entry(actor=gm, entry=stranger, name="Tom")
    text = read_passage(owner, passage).text
    assert text == read_passage(gm, passage).text
    edit_passage(actor=owner, passage=passage, text=f"{text} We ran.", base=text)
    assert linked(gm, passage) == [secret.pk, stranger.pk]


def test_characters_of_one_name_are_told_apart(owner, other, ysolde):
    for player in (owner, owner, other):
        CharacterFactory(owner=player, name="Tam")
    apart = [ysolde.name, "Tam (Olive’s, 1)", "Tam (Olive’s, 2)", "Tam (Piet’s)"]
    assert list(names_apart(characters_in(owner)).values()) == apart


def test_a_long_journal_is_read_a_page_at_a_time(owner, campaign):
    names = [f"Guard {number}" for number in range(1, 201)]
    rows = Entry.objects.bulk_create(
        Entry(campaign=campaign, author=owner, name=name, kind="person") for name in names[::-1]
    )
    Passage.objects.bulk_create(Passage(entry=row, author=owner, text=row.name) for row in rows)
    seen, query = [], ""
    while query is not None:
        page = Pages(owner).get(f"/campaigns/{campaign.pk}/journal/{query}").text
        seen.append(re.findall(r"<strong>(Guard \d+)", page))
        more = re.search(r'href="(\?kind=.*?)"', page)
        query = more[1].replace("&amp;", "&") if more else None
    assert (len(seen[0]), [name for page in seen for name in page]) == (EACH_SHELF, names)
    listed = Api(owner).get(f"campaigns/{campaign.pk}/journal/?offset=10&limit=2")
    assert [each["opening"] for each in listed["results"]] == ["Guard 11", "Guard 12"]


@pytest.mark.parametrize("what", ["index", "map", "api"])
def test_a_journal_twice_as_long_has_no_more_passages_read(owner, campaign, storman, what):
    pages, api = Pages(owner), Api(owner)
    read = {
        "index": lambda: pages.read("journal", campaign.pk),
        "map": lambda: pages.read("connections_map", campaign.pk),
        "api": lambda: api.get(f"campaigns/{campaign.pk}/journal/?limit=100"),
    }[what]

    def rows_read_after_adding(names):
        entries = Entry.objects.bulk_create(
            Entry(campaign=campaign, author=owner, name=name) for name in names
        )
        passages = Passage.objects.bulk_create(
            Passage(entry=entry, author=owner, text=f"@{storman.name}") for entry in entries
        )
        Mention.objects.bulk_create(Mention(passage=each, character=storman) for each in passages)
        rows = []

        def count(sender, **_):
            rows.append(sender)

        post_init.connect(count)
        read()
        post_init.disconnect(count)
        return rows.count(Passage)

    first = rows_read_after_adding(f"Guard {number}" for number in range(250))
    assert rows_read_after_adding(f"Sailor {number}" for number in range(250)) == first > 0


@pytest.mark.parametrize("edited", [False, True])
def test_a_rename_spares_a_longer_name_in_an_earlier_version(gm, owner, other, edited):
    ash, _ = (write_entry(actor=gm, name=name) for name in ("Ash", "Ash Vale"))
    passage = written(owner, "@Ash hid it in @Ash Vale.")
    edit_passage(actor=other, passage=passage, text="@Ash has it.")
    remove_member(actor=gm, member=owner)
    edit_entry(actor=gm, entry=ash, name="Birch")
    if edited:
        edit_passage(actor=other, passage=passage, text="@Birch has it all.")
    restore_passage(actor=other, version=passage.versions.get(writer=owner))
    passage.refresh_from_db()
    assert passage.text == "@Birch hid it in @Ash Vale."
