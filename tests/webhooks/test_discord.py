import re
from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from campaigns.feed.commands import post_message
from campaigns.models.webhook import Webhook
from campaigns.waiting.commands import set_next_evening
from campaigns.webhooks import discord, outbox, reasons
from heartbreaker.accounts.models import Server
from tests.clients import Api

OLIVE, PIET = "80351110224678912", "190320984123768832"


@pytest.fixture
def channel(gm, receiver):
    """Calling it sends all that is due, and gives the messages that arrived."""
    Server.objects.create(pk=1, private_webhooks=True)
    url = f"http://receiver.test:{receiver.server_port}/api/webhooks/1/token?thread_id=7"
    hook = Api(gm).post(f"campaigns/{gm.campaign_id}/webhooks/", url=url, format="discord")

    def send():
        already = len(receiver.requests)
        while Webhook.objects.update(due_at=timezone.now()) and outbox.send_next(hook["id"]):
            pass
        return [request.json for request in receiver.requests[already:]]

    send.id = hook["id"]
    return send


def test_a_request_is_as_discord_documents_it(gm, channel, receiver):
    Api(gm).post(f"webhooks/{channel.id}/test/")
    (request,) = receiver.requests
    assert request.path == "/api/v10/webhooks/1/token?thread_id=7&wait=true"
    assert re.match(r"DiscordBot \(https?://\S+, \d+\.\d+\S*\)", request.headers["User-Agent"])


@pytest.mark.parametrize(
    ("given", "used"),
    [
        ("/api/webhooks/1/t", "/api/v10/webhooks/1/t?wait=true"),
        ("/api/v6/webhooks/1/t?wait=false", "/api/v10/webhooks/1/t?wait=true"),
        ("/relay/api/webhooks/1", "/relay/api/webhooks/1?wait=true"),
    ],
)
def test_the_address_that_is_used(given, used):
    assert discord.endpoint(f"https://chat.test{given}") == f"https://chat.test{used}"


def test_a_forum_channel_is_explained(gm, channel, receiver):
    receiver.replies = [(400, {}, b'{"message": "Needs a thread", "code": 220001}')]
    assert "?thread_id=" in Api(gm).post(f"webhooks/{channel.id}/test/")["problem"]


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        (b'{"message": "Unknown Webhook", "code": 10015}', "Unknown Webhook"),
        (b"<pre>Cannot POST /hook/hush</pre>\n", "Cannot POST …"),
        (b'{"error": {"why": 1}}', '{"error": {"why": 1}}'),
        (b'{"detail": "a\\u0000b\\ud800"}', "ab"),
        (b"[" * 2000, "[" * 199 + "…"),
        (b"", ""),
    ],
    ids=["json", "html", "nested", "unstorable", "deep", "empty"],
)
def test_a_receivers_reason_is_short_plain_text_without_the_address(body, reason):
    assert reasons.read(body, "/hook/hush?key=1")[0] == reason


def test_it_calls_each_turn_once_and_mentions_only_those_who_asked(
    gm, owner, other, storman, ysolde, play, channel
):
    Api(owner).patch("account/discord/", discord_id=OLIVE)
    post_message(actor=other, text=f"<@{OLIVE}> <@{PIET}> @everyone")
    play.open({storman: [5], ysolde: [4]})
    *events, call = channel()
    assert [message["allowed_mentions"] for message in events] == [{"parse": []}]
    assert call["allowed_mentions"] == {"parse": [], "users": [OLIVE]}
    assert call["content"].splitlines() == [
        f"**Waiting on {owner.name} (<@{OLIVE}>):** Roll for {storman.name}.",
        f"**Waiting on {other.name}:** Roll for {ysolde.name}.",
    ]
    play.draw(storman, "Dark Lore", 5)
    assert len(channel()) == 1
    play.stand(storman)
    _, call = channel()
    assert call["content"] == f"**Waiting on {gm.name}:** Resolve the conflict for {storman.name}."
    assert call["allowed_mentions"] == {"parse": []}


def test_the_next_evening_is_in_each_readers_zone(gm, channel):
    at = datetime.now(UTC).replace(microsecond=0) + timedelta(days=3)
    set_next_evening(actor=gm, at=at)
    assert channel()[0]["content"] == f"The next evening is <t:{int(at.timestamp())}:F>."


@pytest.mark.parametrize("typed", ["olive#1234", "123", f"{OLIVE}> @everyone", "٣" * 18])
def test_a_discord_id_is_a_long_number(owner, typed):
    assert Api(owner).send("PATCH", "account/discord/", {"discord_id": typed}).status_code == 400
