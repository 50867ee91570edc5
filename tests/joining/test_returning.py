"""Guests who lose their browser, GMs who do, and people who lose their place."""

from copy import deepcopy
from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client
from django.urls import reverse

from campaigns.core.commands.campaigns import delete_campaign
from campaigns.core.commands.invitations import invite
from campaigns.core.commands.members import remove_member
from campaigns.joining.commands import returning
from campaigns.journal.commands.entries import write_entry
from campaigns.models.campaign import ReturnRequest
from heartbreaker.accounts.people import keep_account, new_guest
from tests.checks import refused
from tests.clients import Api, Pages
from tests.factories import CharacterFactory, MemberFactory, UserFactory


@pytest.fixture
def guest(campaign):
    return MemberFactory(campaign=campaign, name="Gil", user=new_guest("Gil"))


@pytest.fixture
def code(gm):
    return invite(actor=gm).code


class Phone(Client):
    """Signed out, and on the invitation."""

    def __init__(self, code):
        super().__init__()
        self.invitation = self.get(reverse("join", args=[code])).text
        self.back = reverse("come_back", args=[code])

    def ask(self, member):
        return self.post(self.back, {"member": member.pk}, follow=True)

    def enter(self):
        return self.post(self.back)


def answer(gm, approve=True):
    asked = Api(gm).get(f"campaigns/{gm.campaign_id}/returns/")["results"][0]
    Api(gm).post(f"returns/{asked['id']}/answer/", approve=approve)


def test_only_the_browser_that_the_gm_approved_gets_the_place(gm, owner, guest, code):
    sheet = reverse("sheet", args=[CharacterFactory(owner=guest).pk])
    old, phone, impostor = Pages(guest), Phone(code), Phone(code)
    assert (">Gil<" in phone.invitation, "Olive" in phone.invitation) == (True, False)
    pages = [each.ask(guest).text for each in (phone, phone, impostor)]
    mine, theirs = ReturnRequest.objects.order_by("pk")
    assert (mine.code in pages[1], mine.code != theirs.code) == (True, True)
    assert f"<strong>{mine.code}<" in Pages(gm).read("journal", gm.campaign_id)
    assert f"<strong>{mine.code}<" not in Pages(owner).read("journal", gm.campaign_id)
    assert phone.enter().status_code == 409
    answer(gm)
    assert impostor.enter().status_code == 409
    unanswered = Client()
    unanswered.cookies = deepcopy(phone.cookies)
    assert phone.enter().url == sheet
    assert unanswered.post(phone.back).url == sheet
    assert [each.get(sheet).status_code for each in (phone, old, impostor)] == [200, 404, 302]
    assert "Gwen let Gil back in" in Pages(owner).read("log", gm.campaign_id)


def test_nobody_gets_the_place_of_someone_with_a_password(gm, owner, guest, code):
    phone = Phone(code)
    assert phone.ask(owner).status_code == 409
    phone.ask(guest)
    answer(gm)
    keep_account(guest.user, "gil", "a long enough password")
    assert phone.enter().status_code == 409


@pytest.mark.parametrize("end", ["refused", "expired", "replaced"])
def test_a_request_that_has_ended_opens_nothing(gm, guest, code, end):
    phone = Phone(code)
    phone.ask(guest)
    answer(gm, approve=end != "refused")
    if end == "expired":
        ReturnRequest.objects.update(created_at=F("created_at") - timedelta(minutes=16))
    elif end == "replaced":
        invite(actor=gm)
    assert phone.enter().status_code in (404, 409)
    assert Pages(guest).read("campaign", gm.campaign_id)


def test_the_spectators_link_names_no_player(gm, guest):
    phone = Phone(invite(actor=gm, role="spectator").code)
    assert ("Gil" in phone.invitation, phone.ask(guest).status_code) == (False, 409)


def test_requests_are_limited(guest, code, monkeypatch):
    monkeypatch.setattr(returning, "MAX_REQUESTS", 1)
    assert [Phone(code).ask(guest).status_code for _ in range(2)] == [200, 429]


def test_a_guest_who_is_the_only_gm_is_warned_and_the_owner_can_let_them_back(campaign, outsider):
    gm = MemberFactory(campaign=campaign, name="Gil", role="gm", user=new_guest("Gil"))
    warning, player = "No GM here has a password", new_guest("Pam")
    MemberFactory(campaign=campaign, user=player)
    assert warning in Pages(gm).read("campaign", campaign.pk)
    assert warning not in Pages(player).read("campaign", campaign.pk)
    assert warning not in Pages(outsider).read("campaign", outsider.campaign_id)
    owner = UserFactory(is_owner=True)
    assert [each["member"] for each in Api(owner).get("server/guest-gms/")["results"]] == [gm.pk]
    assert campaign.name in Pages(owner).read("guest_gms")
    with refused("owner_only"):
        returning.rescue_gm(user=outsider.user, member=gm.pk)
    with refused("not_found"):
        returning.rescue_gm(user=owner, member=outsider.pk)
    page = Pages(owner).post(reverse("rescue_gm"), {"member": gm.pk}).text
    link = reverse("join", args=[campaign.invitations.get(kind="reentry").code])
    assert link in page
    log = Client().post(link, follow=True).text
    assert ("you are the GM" in log, "owner issued a re-entry link" in log) == (True, True)


@pytest.mark.parametrize(
    ("how", "told", "at_home"),
    [("removed", "removed you", True), ("left", "You left", False), ("deleted", "deleted", True)],
)
def test_whoever_lost_a_place_is_told_why_and_a_stranger_is_not(
    gm, owner, outsider, storman, how, told, at_home
):
    secret = write_entry(actor=gm, name="Cult", secrecy="gm")
    if how == "deleted":
        delete_campaign(actor=gm)
    else:
        remove_member(actor=gm if how == "removed" else owner, member=owner)
    for address in (f"/campaigns/{gm.campaign_id}/", f"/characters/{storman.pk}/"):
        own, strangers = Pages(owner).get(address), Pages(outsider).get(address)
        assert (own.status_code, told in own.text) == (404, True)
        assert "There is nothing here" in strangers.text
    assert "There is nothing here" in Pages(owner).get(f"/journal/{secret.pk}/").text
    error = Api(owner).send("GET", f"campaigns/{gm.campaign_id}/").json()
    assert (error["code"], told in error["detail"]) == ("not_found", True)
    assert (told in Pages(owner).read("home")) == at_home
