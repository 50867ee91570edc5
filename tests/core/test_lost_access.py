"""Whoever may no longer see something has no way left to it."""

import pytest

from campaigns.core.commands import members
from campaigns.journal.commands.entries import edit_entry, write_entry
from campaigns.models.campaign import Role
from campaigns.webhooks.commands import add_webhook
from tests.clients import Api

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
