"""The socket application, spoken to as uvicorn does, on a loop of the test's own."""

import asyncio
import json
import threading
from queue import Queue

import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import connection, connections
from django.utils import timezone

from campaigns import live
from campaigns.core.act import acting_in, record
from campaigns.live import hub, listener, reading
from campaigns.models.campaign import Invitation, Membership
from campaigns.models.event import Audience
from heartbreaker.accounts.models import ApiToken
from tests.clients import Pages, token_for

pytestmark = pytest.mark.django_db(transaction=True)
HOST = {"host": "table.test", "origin": "http://table.test"}


class Socket:
    def __init__(self, loop, path, headers, after=""):
        self.heard, self.reading = Queue(), asyncio.Event()
        self.reading.set()
        self.inbox = asyncio.Queue()
        self.inbox.put_nowait({"type": "websocket.connect"})
        pairs = [(name.encode(), value.encode()) for name, value in headers.items()]
        scope = {"path": path, "headers": pairs, "query_string": f"after={after}".encode()}
        asyncio.run_coroutine_threadsafe(live.application(scope, self.inbox.get, self.send), loop)
        self.accepted = self.heard.get(timeout=60)["type"] == "websocket.accept"

    async def send(self, message):
        await self.reading.wait()
        self.heard.put(message)

    def next(self):
        """The texts of the next message, or the code that it closed with."""
        message = self.heard.get(timeout=60)
        return message.get("code") or [e["text"] for e in json.loads(message["text"])["events"]]

    def until(self, last):
        """Acts that come close together may share a message. None of these may be empty."""
        heard = []
        while last not in heard:
            texts = self.next()
            assert texts
            heard += texts
        return heard


@pytest.fixture
def loop():
    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever)
    thread.start()
    yield loop

    async def stop():
        tasks = asyncio.all_tasks() - {asyncio.current_task()}
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    asyncio.run_coroutine_threadsafe(stop(), loop).result()
    loop.call_soon_threadsafe(loop.stop)
    thread.join()
    loop.close()
    for threads in (reading.DOOR, reading.LOG):
        threads.submit(connections.close_all).result()


@pytest.fixture
def listen(loop, campaign):
    def connect(who, after="", **headers):
        pages = who if isinstance(who, Pages) else Pages(who)
        cookie = f"sessionid={pages.cookies[settings.SESSION_COOKIE_NAME].value}"
        return Socket(loop, f"/live/{campaign.pk}/", {**HOST, "cookie": cookie, **headers}, after)

    return connect


def say(actor, text, kind="test", **options):
    with acting_in(actor.campaign) as act:
        act.actor = actor
        record(kind, text, **options)


def test_each_hears_what_they_may_see_and_not_a_murmur_of_the_rest(listen, gm, owner, other):
    sockets = [listen(who) for who in (gm, owner, other)]
    assert [socket.next() for socket in sockets] == [[], [], []]
    say(gm, "prep", audience=Audience.GM)
    say(owner, "diary", audience=Audience.ACTOR)
    say(other, "hello")
    heard = [socket.until("hello") for socket in sockets]
    assert heard == [["prep", "hello"], ["diary", "hello"], ["hello"]]


def test_one_who_comes_back_misses_nothing_and_hears_nothing_twice(listen, gm, owner):
    for text in "abc":
        say(gm, text)
    say(gm, "prep", audience=Audience.GM)
    socket = listen(owner, after=1)
    assert socket.next() == ["b", "c"]
    say(gm, "d")
    assert socket.next() == ["d"]


def test_a_page_that_missed_more_than_it_is_told_forgets_what_it_showed(
    loop, gm, owner, monkeypatch
):
    monkeypatch.setattr(reading, "BATCH", 2)
    say(gm, "hid it", audience=Audience.GM, hides=True)
    say(gm, "prep", audience=Audience.GM)
    cookie = f"sessionid={Pages(owner).cookies[settings.SESSION_COOKIE_NAME].value}"
    socket = Socket(loop, f"/live/{gm.campaign_id}/", {**HOST, "cookie": cookie}, "0&screen=other")
    assert socket.next() == []
    say(gm, "hello")
    assert json.loads(socket.heard.get(timeout=60)["text"]).get("stale")


def test_acts_that_race_with_connecting_arrive_once_and_in_order(listen, gm, owner):
    pages, texts = Pages(owner), [str(number) for number in range(30)]

    def talk():
        for text in texts:
            say(gm, text)
        connection.close()

    talker = threading.Thread(target=talk)
    talker.start()
    sockets = [listen(pages, after=0) for _ in range(6)]
    talker.join()
    for socket in sockets:
        heard = []
        while len(heard) < len(texts):
            heard += socket.next()
        assert heard == texts


def test_another_site_and_an_outsider_are_turned_away(listen, owner, outsider):
    assert not listen(owner, origin="http://elsewhere.test").accepted
    assert not listen(owner, origin="null").accepted
    assert listen(outsider).next() == listener.NO_ACCESS


def test_removal_closes_the_socket_before_it_is_told_anything(listen, gm, owner):
    socket = listen(owner)
    assert socket.next() == []
    Membership.objects.filter(pk=owner.pk).update(removed=True)
    say(gm, "gone", "member.removed")
    assert socket.next() == listener.NO_ACCESS


def test_a_gm_who_steps_down_stops_hearing_prep(listen, gm, owner):
    socket = listen(gm)
    assert socket.next() == []
    Membership.objects.filter(pk=gm.pk).update(role="player")
    say(owner, "new role", "member.role")
    say(owner, "prep", audience=Audience.GM)
    say(owner, "hello")
    assert socket.until("hello") == ["new role", "hello"]


def test_signing_out_closes_that_browser_alone(listen, gm, owner):
    phone = Pages(owner)
    leaving, staying = listen(phone), listen(owner)
    assert [leaving.next(), staying.next()] == [[], []]
    phone.logout()
    assert leaving.next() == listener.NO_ACCESS
    say(gm, "hello")
    assert staying.next() == ["hello"]


def test_a_token_listens_until_it_is_revoked(loop, owner):
    bearer = {"authorization": f"Bearer {token_for(owner.user)}"}
    socket = Socket(loop, f"/live/{owner.campaign_id}/", bearer)
    assert socket.next() == []
    ApiToken.objects.all().delete()
    assert socket.next() == listener.NO_ACCESS


def test_the_tv_hears_what_a_spectator_does_until_its_link_is_revoked(loop, gm):
    link = Invitation.objects.create(campaign=gm.campaign, kind="table")
    socket = Socket(loop, f"/live/tv/{link.code}/", HOST)
    assert socket.next() == []
    say(gm, "prep", audience=Audience.GM)
    say(gm, "hello")
    assert socket.next() == ["hello"]
    link.delete()
    say(gm, "revoked", "link.revoked", audience=Audience.GM)
    assert socket.next() == listener.NO_ACCESS


def test_a_slow_listener_holds_up_nobody_and_is_let_go(listen, loop, gm, owner, monkeypatch):
    monkeypatch.setattr(listener, "MOST_WAITING", 3)
    slow, quick = listen(owner), listen(gm)
    assert [slow.next(), quick.next()] == [[], []]
    slow.reading.clear()
    for text in "abcde":
        say(gm, text)
        assert quick.next() == [text]
    loop.call_soon_threadsafe(slow.reading.set)
    assert [slow.next(), slow.next()] == [["a"], listener.FELL_BEHIND]


def test_a_quiet_socket_gets_a_heartbeat(listen, owner, monkeypatch):
    monkeypatch.setattr(hub, "HEARTBEAT_SECONDS", 0.01)
    socket = listen(owner)
    assert [socket.next(), socket.next()] == [[], []]


def test_access_that_ends_with_no_word_to_this_process_is_noticed(listen, owner, monkeypatch):
    """As when a session runs out, or the command line changes a password."""
    monkeypatch.setattr(hub, "ROUND_SECONDS", 0.01)
    socket = listen(owner)
    assert socket.next() == []
    Session.objects.update(expire_date=timezone.now())
    assert socket.next() == listener.NO_ACCESS
