"""Whoever may no longer see something has no way left to it."""

import json

import pytest

from campaigns.core.commands import members
from campaigns.core.commands.invitations import invite
from campaigns.joining.commands.accepting import accept_invitation
from campaigns.journal.commands.entries import edit_entry, write_entry
from campaigns.journal.commands.passages import add_passage
from campaigns.models.campaign import Role
from campaigns.webhooks.commands import add_webhook
from tests.clients import Api
from tests.transfer.files import exported

LOSSES = {
    "hidden": lambda gm, owner, entry: edit_entry(actor=gm, entry=entry, secrecy="gm"),
    "removed": lambda gm, owner, entry: members.remove_member(actor=gm, member=owner),
}


@pytest.mark.parametrize("lose", LOSSES.values(), ids=LOSSES)
def test_a_retry_is_not_given_a_reply_that_has_since_become_secret(gm, owner, lose):
    entry, client = write_entry(actor=gm, name="Tam", text="A spy."), Api(owner).client

    def send():
        path, key = f"/api/v1/entries/{entry.pk}/", {"Idempotency-Key": "once"}
        return client.patch(path, {"kind": "person"}, "application/json", headers=key)

    assert ["A spy." in send().text for _ in range(2)] == [True, True]
    lose(gm, owner, entry)
    assert (send().status_code, "A spy." in send().text) == (409, False)


def test_removing_a_former_gm_pauses_the_webhook_that_they_added(gm, other):
    members.change_member(actor=gm, member=other, role=Role.GM)
    add_webhook(actor=other, url="https://receiver.test/", format="json")
    members.change_member(actor=gm, member=other, role=Role.PLAYER)
    members.remove_member(actor=gm, member=other)
    assert not gm.campaign.webhooks.get().active


@pytest.mark.parametrize("by", ["handing on", "leaving"])
def test_a_former_gm_keeps_their_private_note_on_a_secret_entry(gm, owner, by):
    entry = write_entry(actor=gm, name="The killer", secrecy="gm", text="Tam.")
    add_passage(actor=gm, entry=entry, text="Mine.", secrecy="own")
    if by == "handing on":
        members.hand_on_campaign(actor=gm, member=owner)
    else:
        members.change_member(actor=gm, member=owner, role=Role.GM)
        members.remove_member(actor=gm, member=gm)
        gm = accept_invitation(user=gm.user, code=invite(actor=owner).code)
    theirs = json.dumps(exported(gm))
    assert [word in theirs for word in ("Mine.", "The killer", "Tam.")] == [True, False, False]
