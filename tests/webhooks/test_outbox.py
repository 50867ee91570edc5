import base64
import hmac
import threading
from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection
from django.utils import timezone

from campaigns.core.act import acting_in, record
from campaigns.feed.commands import edit_message, post_message
from campaigns.journal.commands.entries import edit_entry, write_entry
from campaigns.models.campaign import Campaign
from campaigns.models.event import Audience
from campaigns.models.journal import Secrecy
from campaigns.models.webhook import Webhook
from campaigns.webhooks import delivery, outbox
from heartbreaker.accounts.models import Server
from tests.checks import race
from tests.clients import Api, Pages


@pytest.fixture
def add(gm, receiver):
    Server.objects.create(pk=1, private_webhooks=True)

    def add(format="json", url=receiver.url):
        made = Api(gm).post(f"campaigns/{gm.campaign_id}/webhooks/", url=url, format=format)
        return Webhook.objects.get(pk=made["id"])

    return add


def say(hook, *texts, **options):
    with acting_in(hook.campaign):
        for text in texts:
            record("table.said", text, **options)


def drain(hook):
    while outbox.send_next(hook.pk):
        pass
    hook.refresh_from_db()


def wait_of(hook):
    """Seconds until the next attempt, which is then made due."""
    seconds = round((hook.due_at - timezone.now()).total_seconds() / 5 + 0.49) * 5
    Webhook.objects.update(due_at=timezone.now())
    return seconds


def heard(receiver):
    return [request.json["text"] for request in receiver.requests]


def test_public_events_are_sent_in_order_signed_and_not_during_the_act(gm, add, receiver):
    say(gm, "Before it was added.")
    hook = add()
    say(hook, "One.", "龍")
    say(hook, "Prep.", audience=Audience.GM)
    say(hook, "Mine.", audience=Audience.ACTOR)
    assert receiver.requests == []
    drain(hook)
    assert heard(receiver) == ["One.", "龍"]
    sent = receiver.requests[0]
    signed = "{webhook-id}.{webhook-timestamp}.".format_map(sent.headers).encode() + sent.body
    signature = hmac.digest(base64.b64decode(hook.secret[6:]), signed, "sha256")
    assert sent.headers["webhook-signature"] == f"v1,{base64.b64encode(signature).decode()}"


def test_a_failure_is_retried_later_and_later_under_one_id(add, receiver):
    hook, receiver.replies = add(), [(500, {}), (302, {"Location": "/elsewhere"})]
    say(hook, "One.", "Two.")
    for seconds in (5, 10):
        drain(hook)
        assert wait_of(hook) == seconds
    drain(hook)
    assert heard(receiver) == ["One.", "One.", "One.", "Two."]
    assert len({request.headers["webhook-id"] for request in receiver.requests}) == 2
    assert [each.status for each in hook.deliveries.all()] == [204, 204, 302, 500]
    assert hook.failures == 0


def test_a_sender_that_dies_loses_nothing(add, receiver, monkeypatch):
    hook = add()
    say(hook, "One.")
    with monkeypatch.context() as patch:
        patch.setattr(delivery, "send", lambda *args: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            drain(hook)
    assert not outbox.send_next(hook.pk)
    Webhook.objects.update(held_until=timezone.now() - timedelta(seconds=1))
    drain(hook)
    assert heard(receiver) == ["One."]


def test_several_workers_send_each_event_once(transactional_db, add, receiver):
    hook, lines = add(), [f"Line {number}." for number in range(25)]
    say(hook, *lines)
    race(6, lambda number: drain(Webhook.objects.get()))
    assert heard(receiver) == lines
    assert hook.deliveries.count() == delivery.KEPT


def test_a_stuck_receiver_holds_up_neither_play_nor_another_webhook(
    transactional_db, add, receiver
):
    arrived, release = threading.Event(), threading.Event()
    receiver.replies = [lambda handler: (arrived.set(), release.wait(10))]
    stuck = add()
    say(stuck, "One.")
    (waiting,) = outbox.send_waiting()
    assert arrived.wait(10)
    say(add(url=f"{receiver.url}2"), "Two.")
    (other,) = outbox.send_waiting()
    other.join()
    assert (heard(receiver), waiting.is_alive()) == (["One.", "Two."], True)
    release.set()
    waiting.join()


def test_discord_gets_batches_and_the_pause_that_it_asks_for(add, receiver):
    hook, receiver.replies = add("discord"), [(429, {"Retry-After": "30"})]
    say(hook, "@everyone", "x" * 1500, "y" * 1500)
    drain(hook)
    assert (wait_of(hook), hook.failures) == (30, 0)
    for _ in range(2):
        drain(hook)
        wait_of(hook)
    contents = [request.json["content"] for request in receiver.requests[1:]]
    assert contents == ["\\@everyone\n" + "x" * 1500, "y" * 1500]


def test_a_receiver_that_is_gone_stops_it_and_resuming_catches_up(gm, add, receiver):
    hook, receiver.replies = add(), [(410, {})]
    say(hook, "One.")
    drain(hook)
    assert "Stopped" in Pages(gm).read("campaign_webhooks", gm.campaign_id)
    Api(gm).patch(f"webhooks/{hook.pk}/", active=True)
    drain(hook)
    assert heard(receiver) == ["One.", "One."]


@pytest.mark.parametrize("status", [400, 413, 422])
def test_a_message_that_is_rejected_is_kept_and_the_gm_is_told_why(gm, add, receiver, status):
    hook, receiver.replies = add(), [(status, {}, b'{"error": "No <b>matching</b> signature"}')]
    say(hook, "One.", "Two.")
    drain(hook)
    page = Pages(gm).read("campaign_webhooks", gm.campaign_id)
    assert ("Retrying" in page, "Sending" in page) == (True, False)
    assert f"answered {status}: “No &lt;b&gt;matching&lt;/b&gt; signature”" in page
    assert "not getting through" in Pages(gm).read("campaign", gm.campaign_id)
    wait_of(hook)
    drain(hook)
    assert heard(receiver) == ["One.", "One.", "Two."]


def test_only_the_gm_passes_a_message_by_and_then_only_the_line_at_fault(gm, add, receiver):
    hook, receiver.replies = add("discord"), [(400, {})]
    say(hook, "Rude", "Polite")
    drain(hook)
    Api(gm).post(f"webhooks/{hook.pk}/skip/")
    assert Api(gm).refusal(f"webhooks/{hook.pk}/skip/") == (409, "not_failing")
    drain(hook)
    assert [request.json["content"] for request in receiver.requests] == ["Rude\nPolite", "Polite"]
    assert hook.deliveries.get(summary="Rude").problem == f"{gm.name} skipped this message."


def test_skipping_a_line_that_has_since_been_hidden_passes_no_other(gm, add, receiver):
    hook, receiver.replies = add(), [(400, {})]
    entry = write_entry(actor=gm, name="Rude")
    say(hook, "Polite")
    drain(hook)
    edit_entry(actor=gm, entry=entry, secrecy=Secrecy.GM)
    Api(gm).post(f"webhooks/{hook.pk}/skip/")
    drain(hook)
    assert heard(receiver)[1:] == ["Polite"]


def test_an_event_after_a_restore_has_a_new_id_though_its_number_is_old(add, receiver):
    hook = add()
    backed_up = Campaign.objects.get().seq
    for text in ("Lost with the disk.", "After the restore."):
        hook.campaign.events.filter(seq__gt=backed_up).delete()
        Campaign.objects.update(seq=backed_up)
        Webhook.objects.update(sent_through=backed_up)
        say(hook, text)
        drain(hook)
    first, second = receiver.requests
    assert first.json["seq"] == second.json["seq"]
    assert first.headers["webhook-id"] != second.headers["webhook-id"]


def test_a_deleted_campaign_sends_nothing(add, receiver):
    hook = add()
    say(hook, "One.")
    Campaign.objects.update(deleted_at=timezone.now())
    assert not outbox.send_next(hook.pk)


def test_a_private_address_is_refused_on_adding_and_on_sending(gm, add, receiver, dialled):
    hook = add()
    Server.objects.update(private_webhooks=False)
    refusal = Api(gm).refusal(f"campaigns/{gm.campaign_id}/webhooks/", url=f"{receiver.url}2")
    assert refusal == (400, "private_address")
    say(hook, "One.")
    drain(hook)
    assert "private network" in hook.deliveries.get().problem
    assert dialled == []


def test_the_test_button_reports_and_the_address_is_never_shown(gm, owner, add, receiver):
    hook, pages = add(), Pages(gm)
    assert add() == hook
    pages.act("try_webhook", hook.pk)
    assert receiver.requests[0].json["kind"] == "webhook.test"
    page = pages.read("campaign_webhooks", gm.campaign_id)
    assert "Delivered" in page
    assert "hush" not in page + str(Api(gm).get(f"webhooks/{hook.pk}/"))
    assert Api(owner).refusal(f"webhooks/{hook.pk}/test/")[0] == 404


def test_a_test_respects_the_receivers_rate_limit(gm, add, receiver):
    hook, receiver.replies = add("discord"), [(429, {"Retry-After": "30"})]
    assert Api(gm).post(f"webhooks/{hook.pk}/test/")["status"] == 429
    assert Api(gm).refusal(f"webhooks/{hook.pk}/test/") == (429, "too_fast")
    assert len(receiver.requests) == 1


def test_the_list_of_deliveries_forgets_what_is_taken_back(gm, owner, add):
    hook = add()
    entry = write_entry(actor=owner, name="Zyzzyva")
    drain(hook)
    message = post_message(actor=owner, text="Hello, Zyzzyva.")
    drain(hook)

    def listed():
        page = Pages(gm).read("campaign_webhooks", gm.campaign_id)
        return [
            text.count("Zyzzyva")
            for text in (page, str(Api(gm).get(f"webhooks/{hook.pk}/deliveries/")))
        ]

    assert listed() == [2, 2]
    edit_entry(actor=owner, entry=entry, secrecy=Secrecy.OWN)
    edit_message(actor=owner, message=message, text="Hello,")
    assert listed() == [0, 0]


def test_deliveries_stored_by_an_older_release_find_their_lines(add):
    hook = add()
    say(hook, "One.", "Long. " * 50)
    for summary in ("One. (and 3 more)", ("Long. " * 50)[:199] + "…", "A test."):
        hook.deliveries.create(summary=summary)
    migration = import_module("campaigns.migrations.0019_deliveries_follow_the_log")
    migration.find_lines(apps, connection.schema_editor())
    last = hook.campaign.events.latest("seq").seq
    assert list(hook.deliveries.values_list("seq", "more")) == [(None, 0), (last, 0), (last - 1, 3)]
