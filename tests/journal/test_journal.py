import pytest

from campaigns.core.queries.events import events
from campaigns.journal.commands import entries as entry_commands
from campaigns.journal.commands.entries import delete_entry, edit_entry, restore_entry, write_entry
from campaigns.journal.commands.passages import add_passage, edit_passage, remove_passage
from campaigns.journal.commands.traits import link_trait, unlink_trait
from campaigns.journal.queries import visible
from campaigns.journal.queries.connections import ties
from campaigns.journal.queries.entries import backlinks, index, read_entry
from campaigns.journal.queries.subjects import suggestions
from campaigns.models.journal import Entry, Secrecy
from campaigns.search.queries.results import search
from tests.checks import race, refused
from tests.journal.memories import a_journal


@pytest.fixture
def hobble(gm, owner, storman):
    return a_journal(gm, owner)


def texts(viewer, entry):
    return [passage.text for passage in read_entry(viewer, entry).passages]


def names(rows):
    return [row.name for row in rows]


def all_that_is_read_by(viewer):
    return sorted(visible.passages(viewer).values_list("text", flat=True))


def test_each_reader_has_the_public_passages_and_their_own(hobble, gm, owner, other):
    public = "Sweeps for @Storman the Bold in @Storisvil."
    assert texts(other, hobble) == [public]
    assert texts(gm, hobble) == [public, "Spies for the @GMWORD cult."]
    assert texts(owner, hobble) == [public, "OWNWORD: I distrust him."]


def test_a_secret_leaves_no_trace(hobble, gm, owner, other, storman):
    def traces(viewer):
        lists = [
            index(viewer),
            suggestions(viewer, "word"),
            backlinks(viewer, storman),
            ties(viewer),
        ]
        return repr([lists, read_entry(viewer, hobble), [e.text for e in events(viewer)]])

    seen = [[word in traces(v) for word in ("GMWORD", "OWNWORD")] for v in (gm, owner, other)]
    assert seen == [[True, False], [False, True], [False, False]]
    assert events(other).count() == 2


def test_a_mention_and_its_backlink_survive_a_rename(hobble, owner, other):
    town = Entry.objects.get(name="Storisvil")
    edit_entry(actor=other, entry=town, name="New Storisvil")
    write_entry(actor=other, name="Storisvil")
    [passage] = read_entry(other, hobble).passages
    assert passage.text.endswith("in @New Storisvil.")
    assert index(other)[0].blurb == passage.text.replace("@", "")
    assert [found.title for found in search(other, "new stor").matches] == [
        "New Storisvil",
        "Hobble",
    ]
    edit_passage(actor=other, passage=hobble.passages.first(), text=f"{passage.text} Badly.")
    assert names(backlinks(owner, town)) == ["Hobble"]


def test_mentioning_a_secret_reads_as_plain_text_whatever_it_is_renamed(gm, owner):
    secret = write_entry(actor=gm, name="Stranger", secrecy=Secrecy.GM)
    inn = write_entry(actor=gm, name="Inn", text="A @Stranger drinks here.")
    edit_entry(actor=gm, entry=secret, name="The King")
    edit_passage(actor=gm, passage=inn.passages.get(), text=texts(gm, inn)[0] + " Often.")
    edit_passage(actor=owner, passage=inn.passages.get(), text=texts(owner, inn)[0] + " Alone.")
    [passage] = read_entry(owner, inn).passages
    assert (passage.html, passage.mentions) == (
        "<p>A @Stranger drinks here. Often. Alone.</p>\n",
        [],
    )
    assert names(backlinks(gm, secret)) == ["Inn"]
    assert ">Stranger</a>" in read_entry(gm, inn).passages[0].html  # As the table reads it.


def test_a_player_cannot_find_a_secret_by_mentioning_it(hobble, gm, other):
    write_entry(actor=other, name="Guess", text="@GMWORD cult")
    assert names(backlinks(gm, Entry.objects.get(name="GMWORD cult"))) == ["Hobble"]


def test_two_edits_of_one_passage_are_merged_or_the_clash_is_shown(owner, other):
    base = "He is tall. He owes us."
    passage = write_entry(actor=owner, name="Tam", text=base).passages.get()
    edit_passage(actor=owner, passage=passage, base=base, text="He is short. He owes us.")
    edit_passage(actor=other, passage=passage, base=base, text="He is tall. He paid.")
    assert passage.text == "He is short. He paid."
    with refused("clash") as clash:
        edit_passage(actor=other, passage=passage, base=base, text="He is thin. He owes us.")
    assert "He is short. He paid." in clash.value.detail


def test_simultaneous_additions_are_all_kept(transactional_db, owner):
    entry = write_entry(actor=owner, name="Loot", text="We found:")

    def add(number):
        actor, passage = type(owner).objects.get(pk=owner.pk), entry.passages.get()
        edit_passage(actor=actor, passage=passage, base="We found:", text=f"We found:\n{number}.")

    assert race(4, add) == [None] * 4
    assert sorted(entry.passages.get().text.split()[2:]) == ["0.", "1.", "2.", "3."]


def test_two_renames_clash(hobble, owner, other):
    edit_entry(actor=owner, entry=hobble, name="Hob", base_name="Hobble")
    edit_entry(actor=other, entry=hobble, name="Hobble", base_name="Hobble", kind="thing")
    assert (hobble.name, hobble.kind) == ("Hob", "thing")
    with refused("clash"):
        edit_entry(actor=other, entry=hobble, name="Bob", base_name="Hobble")


def test_deleting_an_entry_spares_the_secrets_that_its_keeper_cannot_see(hobble, gm, owner):
    before = texts(gm, hobble), names(index(gm))
    delete_entry(actor=owner, entry=hobble)
    assert "Spies for the @GMWORD cult." in all_that_is_read_by(gm)
    assert "Hobble" not in names(index(owner))
    assert names(index(owner, deleted=True)) == ["Hobble"]
    restore_entry(actor=owner, entry=hobble)
    assert (texts(gm, hobble), names(index(gm))) == before


def test_purging_an_entry_spares_them_too(hobble, gm, owner):
    delete_entry(actor=gm, entry=hobble)
    hobble.delete()
    assert "OWNWORD: I distrust him." in all_that_is_read_by(owner)


def test_hiding_an_entry_takes_it_out_of_the_log_and_leaves_players_their_own(
    hobble, gm, owner, other
):
    edit_entry(actor=gm, entry=hobble, secrecy=Secrecy.GM, name="The traitor")
    assert not [event for event in events(other) if "Hobble" in event.text]
    assert names(index(owner)) == ["Hobble", "OWNWORD diary", "Storisvil"]
    assert "OWNWORD: I distrust him." in all_that_is_read_by(owner)
    edit_entry(actor=gm, entry=hobble, secrecy=Secrecy.PUBLIC)
    assert names(index(owner)) == ["OWNWORD diary", "Storisvil", "The traitor"]


def test_a_mention_of_a_deleted_entry_is_text_until_it_is_restored(hobble, gm, other):
    town = Entry.objects.get(name="Storisvil")
    delete_entry(actor=gm, entry=town)
    assert "in @Storisvil." in read_entry(other, hobble).passages[0].html
    with refused("entry_deleted"):
        add_passage(actor=gm, entry=town, text="More")
    restore_entry(actor=gm, entry=town)
    assert names(backlinks(other, town)) == ["Hobble"]


def test_who_may_do_what(hobble, gm, owner, other, spectator):
    public, gms, _ = hobble.passages.all()
    add_passage(actor=other, entry=hobble, text="He limps.")
    for code, command, arguments in [
        ("players_only", write_entry, {"actor": spectator, "name": "x"}),
        ("gm_only", write_entry, {"actor": owner, "name": "x", "secrecy": Secrecy.GM}),
        ("not_found", edit_passage, {"actor": owner, "passage": gms, "text": "x"}),
        ("not_yours", edit_passage, {"actor": other, "passage": public, "secrecy": Secrecy.OWN}),
        ("not_yours", edit_passage, {"actor": gm, "passage": public, "secrecy": Secrecy.OWN}),
        ("not_yours", remove_passage, {"actor": other, "passage": public}),
        ("not_yours", delete_entry, {"actor": other, "entry": hobble}),
        ("shared_entry", edit_entry, {"actor": owner, "entry": hobble, "secrecy": Secrecy.OWN}),
        ("not_deleted", restore_entry, {"actor": owner, "entry": hobble}),
    ]:
        with refused(code):
            command(**arguments)


def test_the_limit_counts_only_what_the_writer_can_see(hobble, other, monkeypatch):
    monkeypatch.setattr(entry_commands, "MAX_ENTRIES", 3)
    write_entry(actor=other, name="Third")
    with refused("too_many"):
        write_entry(actor=other, name="Fourth")


def test_a_connection_leads_to_its_link_or_else_its_namesake(hobble, gm, owner, other, storman):
    def targets(viewer):
        return [(tie.target.name, tie.target.kind, tie.relation) for tie in ties(viewer)[:2]]

    mayor = storman.traits.get(name__startswith="Lord").pk
    unlinked = [
        ("Hobble", "person", "Apprentice"),
        ("Lord Cramine, Mayor of Storisvil", "connection", "Minion"),
    ]
    cult = Entry.objects.get(name="GMWORD cult")
    link_trait(actor=gm, entry=cult, trait=mayor)
    assert (targets(gm)[1], targets(owner)) == (("GMWORD cult", "note", "Minion"), unlinked)
    unlink_trait(actor=gm, entry=cult, trait=mayor)
    assert targets(gm) == unlinked
    with refused("not_yours"):
        link_trait(actor=other, entry=hobble, trait=mayor)
    with refused("not_a_connection"):
        link_trait(actor=owner, entry=hobble, trait=storman.traits.get(name="Life").pk)
