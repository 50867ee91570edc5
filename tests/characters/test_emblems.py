from django.test import Client
from django.urls import reverse

from campaigns.models.journal import Entry
from campaigns.portraits.commands import set_portrait
from campaigns.table.commands.tv import share_table
from characters.emblems import READY_MADE, Emblem
from heartbreaker.seed_data.characters import ready_made
from heartbreaker.web.templatetags.pieces import ICONS
from tests.clients import Api, Pages
from tests.factories import CharacterFactory


def test_no_two_in_a_party_look_alike(owner):
    party = CharacterFactory.create_batch(6, owner=owner)
    assert len({each.colour for each in party}) == len({each.emblem for each in party}) == 6


def test_the_ready_made_have_their_own_and_every_emblem_can_be_drawn(owner):
    sheets = [reading.sheet for reading in ready_made().values()]
    party = [CharacterFactory(owner=owner, sheet=sheet) for sheet in sheets]
    assert {each.name: (each.colour, each.emblem) for each in party} == READY_MADE
    assert set(Emblem) <= set(ICONS)


def test_a_player_chooses_another(owner, storman):
    Pages(owner).act("set_emblem", storman.pk, colour="teal", emblem="anchor")
    assert "emblem wears-teal" in Pages(owner).read("sheet", storman.pk)
    changed = Api(owner).patch(f"characters/{storman.pk}/emblem/", colour="moss")
    assert (changed["colour"], changed["emblem"]) == ("moss", "anchor")


def test_the_tv_is_given_only_portraits_that_a_spectator_may_see(gm, storman):
    path = reverse("tv_portrait", args=[share_table(actor=gm)])
    known, secret = (
        Entry.objects.create(campaign=gm.campaign, author=gm, name="Tom", secrecy=secrecy)
        for secrecy in ("public", "gm")
    )
    for sitter in (storman, known, secret):
        set_portrait(actor=gm, sitter=sitter, image=b"picture")
    asked = [{"character": storman.pk}, {"entry": known.pk}, {"entry": secret.pk}]
    assert [Client().get(path, query).status_code for query in asked] == [200, 200, 404]
