"""Nobody's role, or view of a campaign, is other than they think."""

from django.urls import reverse

from campaigns.core.commands.campaigns import create_campaign
from campaigns.core.commands.invitations import invite, issue_reentry
from tests.clients import Pages
from tests.factories import UserFactory


def test_viewing_as_a_player_is_chosen_for_each_campaign(gm):
    pages, both = Pages(gm), [gm.campaign_id, create_campaign(user=gm.user, name="B").campaign_id]

    def as_player():
        return ['id="viewing-as"' in pages.read("campaign", pk) for pk in both]

    session = pages.session
    session["as_player"] = both[0]  # As 1.0.0 stored it.
    session.save()
    pages.act("view_as", both[1], on="1")
    assert as_player() == [True, True]
    pages.act("view_as", both[0], on="")
    assert as_player() == [False, True]


def test_a_spectator_who_opens_the_players_link_is_told_that_they_stay_one(gm, owner, spectator):
    address, told = reverse("join", args=[invite(actor=gm).code]), "Ask the GM to make you a player"
    assert told in Pages(spectator).get(address, follow=True).text
    assert told in Pages(spectator).post(address, follow=True).text
    Pages(spectator).act("remove_member", spectator.pk)
    assert told in Pages(spectator).post(address, follow=True).text
    assert told not in Pages(owner).get(address, follow=True).text


def test_whoever_missed_the_reply_to_a_link_that_works_once_is_let_in_by_the_retry(gm, owner):
    owner.user.is_guest = True
    owner.user.save()
    address = reverse("join", args=[issue_reentry(actor=gm, member=owner).code])
    pages, headers = Pages(UserFactory()), {"HX-Request": "true", "Idempotency-Key": "k"}
    led_to = [pages.post(address, headers=headers).get("HX-Redirect") for _ in range(2)]
    assert led_to == [reverse("campaign", args=[gm.campaign_id])] * 2
