from dataclasses import replace

from characters.commands import creation
from characters.commands.creation import create_character, create_characters
from characters.models import Character
from characters.queries.values import sheet_of
from tests.checks import refused
from tests.factories import BJORN, STORMAN, YSOLDE


def test_a_sheet_is_stored_whole_and_its_rewards_enter_the_ledger(owner):
    character = create_character(actor=owner, sheet=YSOLDE, notes="Tall.\r\n")
    assert (sheet_of(character), character.notes, character.owner) == (YSOLDE, "Tall.", owner)
    assert [line.points for line in character.ledger.all()] == [2]


def test_only_a_gm_makes_one_for_another_player(gm, owner, other, spectator, outsider):
    assert create_character(actor=gm, sheet=STORMAN, owner=owner.pk).owner == owner
    for actor, member, code in [
        (other, owner, "gm_only"),
        (spectator, spectator, "players_only"),
        (gm, spectator, "not_a_player"),
        (gm, outsider, "not_found"),
    ]:
        with refused(code):
            create_character(actor=actor, sheet=STORMAN, owner=member.pk)


def test_a_party_arrives_whole_or_not_at_all(owner):
    with refused("required"):
        create_characters(actor=owner, sheets=[YSOLDE, replace(BJORN, name=" ")])
    assert not Character.objects.exists()


def test_a_campaign_has_room_for_only_so_many(owner, storman, monkeypatch):
    monkeypatch.setattr(creation, "MAX_CHARACTERS", 1)
    with refused("too_many"):
        create_character(actor=owner, sheet=YSOLDE)
