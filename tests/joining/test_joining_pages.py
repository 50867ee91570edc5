from copy import deepcopy
from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.test import Client
from django.utils import timezone

from campaigns.core.commands.campaigns import create_campaign
from campaigns.core.commands.invitations import invite, issue_reentry
from campaigns.models.campaign import Invitation
from heartbreaker.accounts import operator, people
from heartbreaker.accounts.models import User
from tests.checks import refused
from tests.clients import Api, Pages
from tests.factories import AWKWARD_NAMES, MemberFactory, UserFactory

SLIPS = [f"Thing {number}" for number in range(10)]


def follow(code, client=None, **fields):
    return (client or Client()).post(f"/join/{getattr(code, 'code', code)}/", fields)


@pytest.fixture
def guest(campaign):
    return MemberFactory(campaign=campaign, name="Tam", user=people.new_guest("Tam"))


@pytest.fixture
def demo(campaign):
    user = people.new_guest("The GM", demo=True)
    member = MemberFactory(campaign=campaign, role="gm", user=user)
    return campaign.invitations.create(kind="demo", member=member)


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_a_guest_types_a_name_and_is_in(gm, client, name):
    link = invite(actor=gm)
    assert "<form" in client.get(f"/join/{link.code}/").text
    assert gm.campaign.members.count() == 1
    page = client.get(follow(link, client, name=name).url).text
    assert "Bring a character" in page
    assert "<b>" not in page
    assert get_user(client).memberships.get().name == name
    assert client.get(f"/join/{link.code}/").url == f"/campaigns/{gm.campaign_id}/"


@pytest.mark.parametrize(("name", "status"), [(" ", 400), ("x" * 201, 400), ("GWEN", 409)])
def test_a_refused_name_leaves_no_account_behind(gm, name, status):
    assert follow(invite(actor=gm), name=name).status_code == status
    assert User.objects.count() == 1


@pytest.mark.parametrize("kind", ["join", "reentry"])
def test_a_guest_whose_reply_was_lost_tries_again_and_is_in(gm, guest, kind):
    link = invite(actor=gm) if kind == "join" else issue_reentry(actor=gm, member=guest)
    phone, unanswered, late = Client(), Client(), Client()
    phone.get(f"/join/{link.code}/")
    unanswered.cookies, late.cookies = deepcopy(phone.cookies), deepcopy(phone.cookies)
    assert [follow(link, each, name="Una").status_code for each in (phone, unanswered)] == [303] * 2
    assert get_user(unanswered) == get_user(phone)
    assert follow(link, name="Una").status_code in (404, 409)
    User.objects.update(joined_at=timezone.now() - timedelta(minutes=16))
    assert follow(link, late, name="Una").status_code in (404, 409)


def test_a_dead_link_says_what_to_do(gm, campaign, client):
    old, table = invite(actor=gm), campaign.invitations.create(kind="table")
    invite(actor=gm)
    for code in [old.code, table.code, "%00"]:
        response = client.get(f"/join/{code}/")
        assert (response.status_code, "Ask whoever sent it" in response.text) == (404, True)


@pytest.mark.parametrize(
    ("host", "lan", "public", "shown"),
    [
        ("localhost:8000", "http://192.168.1.5:8000", "", "http://192.168.1.5:8000"),
        ("[::1]:8000", "http://192.168.1.5:8000", "", "http://192.168.1.5:8000"),
        ("den.local:8000", "http://192.168.1.5:8000", "", "http://den.local:8000"),
        ("127.0.0.1:8000", "", "https://club.example", "https://club.example"),
        ("127.0.0.1:8000", "", "", "http://127.0.0.1:8000"),
    ],
)
def test_an_invitation_carries_an_address_for_a_phone(gm, settings, host, lan, public, shown):
    settings.LAN_URL, settings.PUBLIC_URL = lan, public
    link = invite(actor=gm)
    page = Pages(gm).get(f"/campaigns/{gm.campaign_id}/settings/", headers={"Host": host}).text
    assert f"{shown}/join/{link.code}/" in page
    assert ("--lan" in page) == (not lan and not public)


def test_reentry_works_once_opens_one_campaign_and_shuts_out_the_lost_phone(gm, guest, client):
    elsewhere, lost = MemberFactory(user=guest.user), Pages(guest)
    link = issue_reentry(actor=gm, member=guest)
    here = follow(link, client).url
    assert get_user(client).memberships.get() == guest
    assert client.get(f"/campaigns/{elsewhere.campaign_id}/").status_code == 404
    assert [client.get(here).status_code, lost.get(here).status_code] == [200, 404]
    assert follow(link).status_code == 404
    said = [
        event["text"]
        for event in Api(MemberFactory(campaign=gm.campaign)).get(f"{here[1:]}events/")["results"]
    ]
    assert said == ["Gwen issued a re-entry link for Tam.", "Tam came back by a re-entry link."]


def test_the_gm_opening_a_reentry_link_does_not_use_it_up(gm, guest):
    link = issue_reentry(actor=gm, member=guest)
    assert "It has not been used" in Pages(gm).read("join", link.code)
    assert follow(link, Pages(gm)).status_code == 409
    assert follow(link).status_code == 303


def test_reentry_never_takes_the_place_of_someone_with_a_password(gm, guest, owner):
    with refused("not_a_guest"):
        issue_reentry(actor=gm, member=owner)
    link = issue_reentry(actor=gm, member=guest)
    people.keep_account(guest.user, "tam", "salt and seven bells")
    assert follow(link).status_code == 404


def test_a_reentry_link_expires(gm, guest):
    link = issue_reentry(actor=gm, member=guest)
    Invitation.objects.update(created_at=timezone.now() - timedelta(days=8))
    assert follow(link).status_code == 404


def test_after_an_import_an_account_takes_back_its_place(gm, campaign):
    absent, user = MemberFactory(campaign=campaign, user=None), UserFactory()
    MemberFactory(campaign=campaign, user=user, removed=True)
    follow(issue_reentry(actor=gm, member=absent), Pages(user))
    assert user.memberships.get() == absent


def test_a_demo_link_opens_the_demo_and_nothing_else(demo, outsider):
    visitor = Pages(UserFactory(is_owner=True))
    follow(demo, visitor)
    assert get_user(visitor) == demo.member.user
    assert visitor.get("/server/").status_code == 403
    assert visitor.get(f"/campaigns/{outsider.campaign_id}/").status_code == 404
    fields = {"name": "Mine", "username": "me", "password": "salt and seven bells"}
    for action in ["create_campaign", "make_token", "keep_account", "delete_account"]:
        assert visitor.act(action, **fields).status_code == 403
    assert visitor.act("add_webhook", demo.campaign_id, url="x").status_code == 403
    visitor.post(operator.owner_link() or "/owner/none/", fields)
    assert not User.objects.get(pk=demo.member.user_id).is_owner


def test_a_visitor_to_the_demo_joins_a_real_game_as_someone_new(demo, outsider, client):
    follow(demo, client)
    follow(invite(actor=outsider), client, name="Tam")
    assert get_user(client).memberships.get().campaign == outsider.campaign
    assert demo.member.user.memberships.count() == 1


def test_the_demos_own_invitation_opens_nothing_else_either(demo, client):
    follow(invite(actor=demo.member), client, name="Tam")
    with refused("demo_only"):
        create_campaign(user=get_user(client), name="Mine")


def test_a_seat_goes_to_the_first_who_types_a_persona(db, client):
    hero = Api(UserFactory())
    game = hero.post("heel/", role="hero", persona="Dawn", slips=SLIPS)
    assert "Dawn needs a villain" in client.get(f"/join/{game['invite_code']}/").text
    assert follow(game["invite_code"], client, persona="Dusk").status_code == 303
    assert hero.get(f"heel/{game['id']}/")["villain"]["persona"] == "Dusk"
    assert client.get(f"/join/{game['invite_code']}/").status_code == 302
    assert "Both seats are taken" in Client().get(f"/join/{game['invite_code']}/").text
    assert follow(game["invite_code"], persona="Thief").status_code == 409
    assert User.objects.count() == 2


def test_someone_who_came_to_watch_may_take_the_free_seat(db):
    game = Api(UserFactory()).post("heel/", role="hero", persona="Dawn", slips=SLIPS)
    friend = Api(UserFactory())
    assert friend.post(f"invites/{game['watch_code']}/accept/")["roles"] == []
    seated = friend.post(f"invites/{game['invite_code']}/accept/", persona="Dusk")
    assert (seated["id"], seated["roles"]) == (game["id"], ["villain"])


def test_a_guest_who_lost_their_phone_is_let_back_to_their_seat(db, client):
    hero, new_phone = Api(UserFactory()), Client()
    game = hero.post("heel/", role="hero", persona="Dawn", slips=SLIPS)
    page = f"/heel/{game['id']}/"
    follow(game["invite_code"], client, persona="Dusk")
    hero.post(f"heel/{game['id']}/deal/")
    assert "lost their phone" not in client.get(page).text
    assert client.post(f"{page}reentry/").status_code == 409
    code = hero.post(f"heel/{game['id']}/reentry/")["code"]
    warned = client.get(page).text
    assert ("has made a link" in warned, code in warned) == (True, False)
    assert "Welcome back, Dusk" in new_phone.get(f"/join/{code}/").text
    assert follow(code, new_phone).url == page
    assert "Your turn, Dusk" in new_phone.get(page).text
    assert client.get(page).status_code == follow(code).status_code == 404
