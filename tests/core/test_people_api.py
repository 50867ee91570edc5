import json
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from campaigns.cleanup import tidy
from campaigns.core.commands import members
from campaigns.core.commands.account_deletion import delete_account
from campaigns.core.commands.campaigns import delete_campaign
from campaigns.core.commands.invitations import invite, issue_reentry
from campaigns.joining.commands import accepting as joining
from campaigns.models.campaign import Campaign, Membership
from campaigns.models.journal import Entry
from campaigns.table.commands.tv import share_table
from heartbreaker.accounts.models import Receipt, User
from heartbreaker.rules.errors import Problem
from tests.checks import race, refused, state_of_play
from tests.clients import Api, Pages
from tests.factories import AWKWARD_NAMES, MemberFactory, UserFactory

PASSWORD = "a long enough password"


def roles(viewer):
    listed = Api(viewer).get(f"campaigns/{viewer.campaign_id}/members/")["results"]
    return {member["name"]: member["role"] for member in listed}


def days_ago(days):
    return timezone.now() - timedelta(days=days)


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_a_campaign_is_started_and_joined(db, name):
    gm, player = Api(UserFactory()), Api(UserFactory())
    made = gm.post("campaigns/", name=name, ruleset={"dice": "typed"})
    assert (made["name"], made["role"], made["ruleset"]["dice"]) == (name, "gm", "typed")
    joined, again = (player.post(f"invites/{made['invite_code']}/accept/") for _ in range(2))
    assert (joined["id"], joined["role"], joined["invite_code"]) == (made["id"], "player", None)
    assert player.get("campaigns/")["results"] == [joined] == [again]
    assert gm.post(f"invites/{made['invite_code']}/accept/") == made


@pytest.mark.parametrize(
    "body", [{}, {"name": " "}, {"name": "A", "ruleset": {"dice": 1}}, {"name": "A", "ruleset": []}]
)
def test_a_malformed_campaign_is_not_made(db, body):
    assert Api(UserFactory()).refusal("campaigns/", **body)[0] == 400
    assert not Campaign.objects.exists()


def test_a_change_of_options_reaches_drafts_and_keeps_the_others(gm, draft, campaign):
    api, before = Api(gm), draft.pool
    api.patch(f"campaigns/{campaign.pk}/", ruleset={"life_growth": 1})
    changed = api.patch(f"campaigns/{campaign.pk}/", ruleset={"treasure_in_plan": True})
    assert changed["ruleset"]["life_growth"] == 1
    assert api.get(f"stories/{draft.pk}/")["pool"]["total"] == before + 2


def test_a_player_manages_nobody_else(gm, owner, other, campaign):
    attempts = [
        ("PATCH", f"campaigns/{campaign.pk}/", {"name": "Mine"}),
        ("DELETE", f"campaigns/{campaign.pk}/", None),
        ("POST", f"campaigns/{campaign.pk}/invitations/", {}),
        ("POST", f"campaigns/{campaign.pk}/hand-on/", {"member": other.pk}),
        ("PATCH", f"members/{owner.pk}/", {"role": "gm"}),
        ("PATCH", f"members/{other.pk}/", {"name": "Fool"}),
        ("DELETE", f"members/{other.pk}/", None),
        ("POST", f"members/{other.pk}/reentry/", None),
    ]
    assert {Api(owner).send(*attempt).status_code for attempt in attempts} == {403}
    assert Api(owner).patch(f"members/{owner.pk}/", name="Liv")["name"] == "Liv"
    assert Api(owner).send("PATCH", f"members/{owner.pk}/", {"name": "gwen"}).status_code == 409


def test_a_spectators_link_admits_spectators_until_it_is_withdrawn(gm, campaign):
    link = Api(gm).post(f"campaigns/{campaign.pk}/invitations/", role="spectator")
    accept = f"invites/{link['code']}/accept/"
    assert Api(UserFactory()).post(accept)["role"] == "spectator"
    Api(gm).delete(f"invitations/{link['id']}/")
    assert Api(UserFactory()).refusal(accept) == (404, "not_found")


def test_a_removed_member_needs_a_new_invitation_and_then_finds_their_character(gm, owner, storman):
    old, here = invite(actor=gm).code, f"campaigns/{gm.campaign_id}/"
    Api(gm).delete(f"members/{owner.pk}/")
    assert Api(owner).send("GET", here).status_code == 404
    assert Api(owner).refusal(f"invites/{old}/accept/")[0] == 404
    back = Api(owner).post(f"invites/{Api(gm).get(here)['invite_code']}/accept/")
    assert back["member"] == storman.owner_id


def test_a_removed_gm_comes_back_only_as_a_player_and_their_reentry_links_are_void(gm, campaign):
    second = MemberFactory(campaign=campaign, role="gm")
    link = issue_reentry(actor=second, member=MemberFactory(campaign=campaign, user=None))
    members.remove_member(actor=gm, member=second)
    assert Api(second).refusal(f"invites/{link.code}/accept/")[0] == 404
    assert Api(second).post(f"invites/{invite(actor=gm).code}/accept/")["role"] == "player"


def test_removing_someone_revokes_the_tv_link_and_for_a_gm_pauses_the_webhooks(gm, owner, client):
    hook = gm.campaign.webhooks.create(url="https://a.test/", format="json", sent_through=0)
    for member, sending in [(owner, True), (MemberFactory(campaign=gm.campaign, role="gm"), False)]:
        view = f"/tv/{share_table(actor=gm)}/"
        assert client.get(view).status_code == 200
        members.remove_member(actor=gm, member=member)
        assert client.get(view).status_code == 404
        assert Api(gm).get(f"webhooks/{hook.pk}/")["active"] == sending


def test_a_gm_who_steps_down_cannot_use_a_reentry_link(gm, owner, campaign):
    link = issue_reentry(actor=gm, member=MemberFactory(campaign=campaign, user=None))
    members.hand_on_campaign(actor=gm, member=owner)
    assert Api(UserFactory()).refusal(f"invites/{link.code}/accept/")[0] == 404


def test_a_campaign_always_keeps_a_gm_who_can_sign_in(gm, owner, campaign):
    absent = MemberFactory(campaign=campaign, role="gm", user=None, name="Away")
    with refused("last_gm"):
        members.remove_member(actor=gm, member=gm)
    with refused("last_gm"):
        members.change_member(actor=gm, member=gm, role="player")
    with refused("no_heir"):
        members.hand_on_campaign(actor=gm, member=absent)
    assert Api(gm).post(f"campaigns/{campaign.pk}/hand-on/", member=owner.pk)["role"] == "player"
    Api(gm).delete(f"members/{gm.pk}/")
    assert roles(owner) == {"Olive": "gm", "Away": "gm"}


def test_of_two_gms_who_leave_at_once_one_stays(transactional_db, gm, campaign):
    both = [gm, MemberFactory(campaign=campaign, role="gm")]
    race(2, lambda n: members.remove_member(actor=both[n], member=both[n]))
    assert campaign.members.filter(removed=False).count() == 1


def test_one_of_many_gets_a_reentry_link(transactional_db, gm, campaign):
    link = issue_reentry(actor=gm, member=MemberFactory(campaign=campaign, user=None))
    results = race(8, lambda n: joining.accept_as_guest(code=link.code))
    assert sum(not isinstance(result, Problem) for result in results) == 1
    assert User.objects.count() == 2


def test_a_deleted_campaign_comes_back_whole(gm, owner, conflict, campaign):
    here, code, before = f"campaigns/{campaign.pk}/", invite(actor=gm).code, state_of_play()
    Api(gm).delete(here)
    assert Api(gm).send("GET", here).status_code == 404
    assert Api(UserFactory()).refusal(f"invites/{code}/accept/")[0] == 404
    assert Api(owner).refusal(f"{here}restore/")[0] == 404
    Campaign.objects.update(deleted_at=days_ago(29))
    tidy()
    assert Api(gm).get("campaigns/deleted/")["results"][0]["id"] == campaign.pk
    assert Api(gm).post(f"{here}restore/")["invite_code"] == code
    assert state_of_play() == before


def test_after_thirty_days_it_is_erased(gm, conflict, campaign, outsider):
    delete_campaign(actor=gm)
    Campaign.objects.filter(pk=campaign.pk).update(deleted_at=days_ago(31))
    assert Api(gm).refusal(f"campaigns/{campaign.pk}/restore/")[0] == 404
    tidy()
    assert list(Membership.objects.all()) == [outsider]
    assert not any(state_of_play().values())


def test_tidying_takes_only_what_is_past_keeping(gm, campaign):
    for name, deleted_at in [("kept", None), ("recent", days_ago(29)), ("old", days_ago(31))]:
        Entry.objects.create(campaign=campaign, author=gm, name=name, deleted_at=deleted_at)
    for age in (6, 8):
        Receipt.objects.create(user=gm.user, key=age, created_at=days_ago(age))
    tidy()
    assert {entry.name for entry in Entry.objects.all()} == {"kept", "recent"}
    assert Receipt.objects.get().key == "6"


@pytest.mark.parametrize(("age", "known"), [(8, True), (30, True), (32, False)])
def test_a_page_can_ask_about_a_save_for_as_long_as_it_keeps_the_text(gm, age, known):
    pages, keyed = Pages(gm), {"HX-Request": "true", "Idempotency-Key": "k"}
    pages.post(reverse("post_message", args=[gm.campaign_id]), {"text": "Hello."}, headers=keyed)
    Receipt.objects.update(created_at=days_ago(age), body=b"A reply")
    tidy()
    tidy()
    assert json.loads(pages.read("arrived", key="k")) == {"arrived": known}
    assert not any(receipt.body for receipt in Receipt.objects.all())


def test_the_others_keep_their_history_when_an_account_is_deleted(gm, owner, conflict, campaign):
    api, before = Api(owner), state_of_play()
    assert api.refusal("account/delete/", username="other", password=PASSWORD)[0] == 400
    api.post("account/delete/", username=owner.user.username, password=PASSWORD)
    assert api.send("GET", "account/").status_code == 401
    assert state_of_play() == before
    assert Api(gm).refusal(f"members/{owner.pk}/reentry/")[0] == 404


def test_a_departing_gms_campaigns_pass_on_or_are_deleted(gm, spectator, owner):
    alone = MemberFactory(user=gm.user, role="gm").campaign
    delete_account(user=gm.user)
    assert roles(owner) == {"Sam": "spectator", "Olive": "gm"}
    alone.refresh_from_db()
    assert alone.deleted_at


def test_a_token_made_through_the_api_can_be_read_only(gm):
    api, reader = Api(gm), Api(gm)
    made = api.post("tokens/", name="Reader", read_only=True)
    reader.client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {made['token']}"
    assert reader.get(f"tokens/{made['id']}/")["token"] is None
    assert reader.refusal("tokens/", name="Writer") == (403, "read_only")
