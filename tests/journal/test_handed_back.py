"""What each writer is given back when a shared passage goes out of their reach."""

import pytest

from campaigns.core.queries.events import returned_to
from campaigns.journal.commands.entries import delete_entry, edit_entry, write_entry
from campaigns.journal.commands.passages import (
    add_passage,
    edit_passage,
    erase_passage_version,
    remove_passage,
    restore_passage,
)
from campaigns.journal.commands.versions import VERSIONS_EACH
from campaigns.journal.queries.removed import removed_from
from tests.journal.test_removed import moved


def told(member):
    return [line.partition("It said: ")[2] for line in returned_to(member, 5)]


def written(first, *later):
    passage = write_entry(actor=first[0], name="Hobble", text=first[1]).passages.get()
    for writer, text in later:
        edit_passage(actor=writer, passage=passage, text=text)
    return passage


@pytest.fixture
def given_back(gm, owner):
    """To Olive, once the GM deletes an entry whose passage has had these wordings."""

    def given(first, *later):
        delete_entry(actor=gm, entry=written(first, *later).entry)
        return told(owner)

    return given


def test_a_sentence_stays_its_writers_through_the_edits_of_others(given_back, owner, other):
    wordings = (owner, "Tall."), (other, "Tall. Thin."), (owner, "Tall. Thin. Sly.")
    assert given_back(*wordings) == ["Tall.\nSly."]


def test_so_does_one_that_another_wrote_over(given_back, owner, other):
    wordings = (owner, "Tall. Old."), (owner, "Tall."), (other, "Thin."), (owner, "Thin. Sly.")
    assert given_back(*wordings) == ["Tall.\nSly."]


def test_a_gms_sentence_outlasts_the_version_that_proved_it_theirs(given_back, gm, owner, other):
    edits = [(gm, f"Guilty. Tall. Aged {age}.") for age in range(VERSIONS_EACH + 1)]
    began = (other, "Thin."), (gm, "Guilty."), (owner, "Guilty. Tall.")
    assert given_back(*began, *edits, (owner, "Guilty. Tall. Sly.")) == ["Tall.\nSly."]


@pytest.mark.parametrize("secret", ["“I did it.”", "**Guilty.**", "(*Guilty?*)", "Guilty…"])
def test_a_sentence_ends_however_it_is_closed(given_back, gm, owner, secret):
    assert given_back((gm, secret), (owner, f"{secret} “Tall?” he asks.")) == ["“Tall?” he asks."]


def test_adding_its_stop_does_not_take_a_sentence_over(given_back, gm, owner):
    assert given_back((gm, "Guilty"), (owner, "Guilty. Tall.")) == ["Tall."]


@pytest.mark.parametrize("erased", [False, True])
def test_nor_does_a_mention_that_is_renamed(gm, owner, erased):
    tom = write_entry(actor=gm, name="Tom")
    passage = written((gm, "@Tom did it."), (owner, "@Tom did it. Tall."))
    if erased:
        erase_passage_version(actor=gm, version=passage.versions.get())
    edit_entry(actor=gm, entry=tom, name="Thomas")
    edit_passage(actor=owner, passage=passage, text="@Thomas did it. Tall. Sly.")
    remove_passage(actor=gm, passage=passage)
    assert told(owner) == ["Tall.\nSly."]


def test_nor_does_restoring_the_oldest_version(gm, owner):
    passage = written((gm, "Guilty."), *((gm, f"Aged {age}.") for age in range(VERSIONS_EACH)))
    restore_passage(actor=owner, version=passage.versions.last())
    remove_passage(actor=gm, passage=passage)
    assert told(owner) == []


@pytest.mark.parametrize("move", [False, True])
def test_nor_does_erasing_a_players_version(gm, owner, other, move):
    passage = written((other, "Guilty."), (owner, "Guilty. Tall."), (gm, "Tall."))
    erase_passage_version(actor=gm, version=passage.versions.last())
    if move:
        gm = moved(gm)
    version = gm.campaign.entries.get().passages.get().versions.get()
    erase_passage_version(actor=gm, version=version)
    assert told(version.writer) == ["Tall."]


def test_a_players_erased_version_does_not_leave_a_passage_to_the_gm(owner, other):
    passage = written((other, "Thin."), (owner, "Thin. Tall."))
    erase_passage_version(actor=other, version=passage.versions.get())
    remove_passage(actor=other, passage=passage)
    assert len(removed_from(owner, passage.entry)) == 1


@pytest.mark.parametrize("secrecy", ["gm", "own"])
def test_what_a_gm_hid_to_take_it_out_does_not_come_back(gm, owner, secrecy):
    passage = written((gm, "Tall."), (owner, "Tall. Guilty."))
    edit_passage(actor=gm, passage=passage, text="Tall.", secrecy=secrecy)
    edit_passage(actor=gm, passage=passage, secrecy="public")
    edit_passage(actor=owner, passage=passage, text="Tall. Sly.")
    remove_passage(actor=gm, passage=passage)
    assert told(owner) == ["Sly."]


def test_a_players_hiding_gives_back_what_was_written_over(owner, other):
    wordings = (owner, "Tall."), (other, "Thin."), (owner, "Thin. Sly.")
    edit_passage(actor=other, passage=written((other, "Old."), *wordings), secrecy="own")
    assert told(owner) == ["Tall.\nSly."]


def test_a_restored_mention_follows_the_rename_and_stays_its_writers(gm, owner):
    tom = write_entry(actor=gm, name="Tom")
    passage = written((gm, "@Tom did it."), (gm, "@Tom is tall."))
    edit_entry(actor=gm, entry=tom, name="Thomas")
    restore_passage(actor=owner, version=passage.versions.get())
    assert tom.mentions.get().passage.text == "@Thomas did it."
    remove_passage(actor=gm, passage=passage)
    assert told(owner) == []


def test_past_what_one_act_may_trace_only_unshared_passages_come_back(gm, owner, monkeypatch):
    entry = written((gm, "Guilty."), (owner, "Guilty. Tall.")).entry
    second = add_passage(actor=gm, entry=entry, text="A liar.")
    edit_passage(actor=owner, passage=second, text="A liar. Thin.")
    edit_passage(actor=owner, passage=add_passage(actor=owner, entry=entry, text="Sl"), text="Sly.")
    monkeypatch.setattr("campaigns.journal.commands.versions.MOST_TRACED", len("Guilty."))
    delete_entry(actor=gm, entry=entry)
    assert sorted(told(owner)) == ["Sly.", "Tall."]


@pytest.mark.parametrize("way", ["deleted", "removed", "hidden", "hidden by the GM"])
def test_what_still_stands_of_a_version_that_its_writer_erased(gm, owner, other, way):
    wordings = (owner, "Thin. Tall. Oops."), (other, "Thin. Tall. Sly.")
    passage = written((other, "Thin."), *wordings)
    erase_passage_version(actor=owner, version=passage.versions.get(writer=owner))
    edit_passage(actor=other, passage=passage, text="Thin. Tall. Sly. Old.")
    assert told(owner) == []
    if way == "deleted":
        delete_entry(actor=gm, entry=passage.entry)
    elif way == "removed":
        remove_passage(actor=other, passage=passage)
    elif way == "hidden":
        edit_passage(actor=other, passage=passage, secrecy="own")
    else:
        edit_passage(actor=gm, passage=passage, secrecy="gm")
    assert told(owner) == ([] if way == "hidden by the GM" else ["Tall."])


def test_an_erased_version_gives_nothing_from_a_passage_that_was_hidden(gm, owner, other):
    passage = written((owner, "Tall."), (other, "Tall. Sly."))
    erase_passage_version(actor=owner, version=passage.versions.get())
    edit_passage(actor=gm, passage=passage, secrecy="gm")
    delete_entry(actor=gm, entry=passage.entry)
    assert told(owner) == []


def test_a_cut_sentence_is_given_back_when_the_version_that_cut_it_is_erased(owner, other):
    passage = written((owner, "Tall. Thin."), (other, "Tall. Old."), (owner, "Tall. Old. Sly."))
    erase_passage_version(actor=other, version=passage.versions.get(writer=other))
    assert told(owner) == ["Thin."]


def test_a_rename_gives_nobody_a_sentence_that_names_a_secret(gm, owner):
    mayor = write_entry(actor=gm, name="Ash")
    write_entry(actor=gm, name="Ash Manor", secrecy="gm")
    told_all = "@Ash rules. The body is under @Ash Manor."
    passage = written((gm, told_all), (owner, f"{told_all} Tall."), (gm, "@Ash rules. Tall."))
    edit_entry(actor=gm, entry=mayor, name="Hale")
    edit_passage(actor=gm, passage=passage, text="@Hale rules. Tall. Old.")
    delete_entry(actor=gm, entry=passage.entry)
    assert told(owner) == ["Tall."]


@pytest.mark.parametrize("secret", ["“I did.”", "„Ich war es.“", "वह हत्यारा है।", "_I did._"])
def test_writing_on_after_a_sentence_does_not_make_it_ones_own(given_back, gm, owner, secret):
    assert given_back((gm, secret), (owner, f"{secret} we ask Tom.")) == ["we ask Tom."]


@pytest.mark.parametrize("joined", ["He did it.Ask Tom.", "Ask Tom.He did it.", "He did it.(Ask)"])
def test_nor_does_writing_beside_it_without_a_space(given_back, gm, owner, joined):
    assert given_back((gm, "He did it."), (owner, joined)) == [joined.replace("He did it.", "")]
