from campaigns.journal.commands.entries import write_entry
from characters.commands.creation import create_character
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
