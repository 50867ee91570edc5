"""What each writer is given back when a shared passage goes out of their reach."""

import pytest

from campaigns.core.queries.events import returned_to
from campaigns.journal.commands.entries import delete_entry, write_entry
from campaigns.journal.commands.passages import edit_passage
from campaigns.journal.commands.versions import VERSIONS_EACH


@pytest.fixture
def given_back(gm, owner):
    """To Olive, once the GM deletes an entry whose passage has had these wordings."""

    def given(first, *later):
        entry = write_entry(actor=first[0], name="Hobble", text=first[1])
        for writer, text in later:
            edit_passage(actor=writer, passage=entry.passages.get(), text=text)
        delete_entry(actor=gm, entry=entry)
        return [line.partition("It said: ")[2] for line in returned_to(owner, 5)]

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
