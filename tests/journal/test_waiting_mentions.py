import pytest

from campaigns.journal.commands.entries import edit_entry, write_entry
from campaigns.models.journal import Secrecy
from characters.commands.creation import create_character
from tests.checks import queries_in
from tests.clients import Api
from tests.factories import STORMAN


def test_a_mention_links_once_a_character_has_that_name(owner, other):
    entry = write_entry(actor=other, name="Rumours", text=f"@{STORMAN.name} is really @Old Tom.")

    def linked():
        (passage,) = Api(other).get(f"entries/{entry.pk}/")["passages"]
        return [each["subject"]["id"] for each in passage["mentions"]]

    first = create_character(actor=owner, sheet=STORMAN)
    assert linked() == [first.pk]
    second = create_character(actor=owner, sheet=STORMAN)
    Api(owner).patch(f"characters/{second.pk}/", name="Old Tom")
    assert linked() == [first.pk, second.pk]


def test_a_longer_name_takes_over_and_costs_the_same_however_many_wait(owner):
    tom = write_entry(actor=owner, name="Tom")

    def naming(name, times):
        for number in range(times):
            write_entry(actor=owner, name=f"Rumour {number} of {name}", text=f"It was @{name}.")
        return queries_in(lambda: write_entry(actor=owner, name=name))

    assert naming("Tom Cat", 2) == naming("Tom Thumb", 8)
    assert not tom.mentions.exists()
    assert owner.campaign.entries.get(name="Tom Thumb").mentions.count() == 8


@pytest.mark.parametrize("name", ["Mira Vale", "Lady Mira Vale"])
def test_a_rename_does_not_repeat_words_that_were_typed_after_the_old_name(gm, name):
    mira = write_entry(actor=gm, name="Mira", secrecy=Secrecy.GM)
    entry = write_entry(actor=gm, name="Rumours", text="@Mira Vale came. @Mira Valets left.")
    edit_entry(actor=gm, entry=mira, name=name, secrecy=Secrecy.PUBLIC)
    (passage,) = Api(gm).get(f"entries/{entry.pk}/")["passages"]
    assert passage["text"] == f"@{name} came. @{name} Valets left."
    assert [each["subject"]["id"] for each in passage["mentions"]] == [mira.pk]
