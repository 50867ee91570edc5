import time
from ipaddress import ip_address

import pytest

from campaigns.webhooks import address, transport
from heartbreaker.rules.errors import Invalid


def post(url, allow_private=True):
    return transport.post(url, b"{}", {}, allow_private=allow_private)


@pytest.mark.parametrize(
    "ip",
    [
        "127.0.0.1",
        "0.0.0.0",
        "10.0.0.1",
        "172.16.0.1",
        "192.168.0.1",
        "169.254.0.1",
        "100.64.0.1",
        "224.0.0.1",
        "::",
        "::1",
        "fe80::1",
        "fc00::1",
        "fec0::1",
        "ff0e::1",
        "::ffff:10.0.0.1",
        "::10.0.0.1",
        "64:ff9b::10.0.0.1",
        "2002:a00:1::",
    ],
)
def test_what_is_not_public(ip):
    assert not address.is_public(ip_address(ip))


@pytest.mark.parametrize("ip", ["11.0.0.1", "2600::1", "64:ff9b::11.0.0.1"])
def test_what_is_public(ip):
    assert address.is_public(ip_address(ip))


@pytest.mark.parametrize(
    "url", ["", "a.test", "ftp://a.test", "http://", "http://a.test:99999", "http://u:p@a.test"]
)
def test_an_address_must_be_a_plain_web_address(url):
    with pytest.raises(Invalid) as caught:
        address.parse(url)
    assert (caught.value.code, caught.value.field) == ("bad_address", "url")


def test_a_name_with_any_private_address_is_refused_before_connecting(receiver, names, dialled):
    names["receiver.test"] = ["11.0.0.1", "127.0.0.1"]
    assert "private network" in post(receiver.url, allow_private=False).problem
    assert dialled == []


def test_an_unknown_name_is_said_to_be_so():
    assert post("https://nowhere.test").problem == "The name nowhere.test could not be found."


def test_it_connects_to_the_address_it_checked_under_the_name_it_was_given(receiver, dialled):
    assert post(receiver.url) == transport.Reply(204)
    assert dialled == [receiver.server_address]
    [request] = receiver.requests
    assert request.headers["Host"] == f"receiver.test:{receiver.server_port}"
    assert request.path == "/hook?key=hush"


def test_it_tries_a_second_address_when_the_first_is_dead(receiver, names):
    names["receiver.test"] = ["::1", "127.0.0.1"]
    assert post(receiver.url).status == 204


def test_a_redirect_is_not_followed(receiver):
    receiver.replies.append((307, {"Location": receiver.url}))
    assert "redirect (307)" in post(receiver.url).problem
    assert len(receiver.requests) == 1


def test_a_receiver_that_drips_its_answer_is_given_up_on(receiver, monkeypatch):
    def drip(handler):
        while True:
            handler.wfile.write(b"H")
            time.sleep(0.02)

    monkeypatch.setattr(transport, "TIMEOUT", 0.2)
    receiver.replies.append(drip)
    assert post(receiver.url).status is None


def test_an_endless_reply_is_not_read(receiver):
    def flood(handler):
        handler.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
        while True:
            handler.wfile.write(b"x" * 4096)

    receiver.replies.append(flood)
    assert post(receiver.url).status == 200


@pytest.mark.parametrize(
    ("headers", "pause"),
    [
        ({"Retry-After": "7"}, 7),
        ({"Retry-After": "nan"}, 0),
        ({"Retry-After": "1e99"}, 3600),
        ({"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "1.5"}, 1.5),
        ({"X-RateLimit-Remaining": "4", "X-RateLimit-Reset-After": "1.5"}, 0),
    ],
)
def test_a_request_to_slow_down_is_read(receiver, headers, pause):
    receiver.replies.append((429, headers))
    assert post(receiver.url).pause == pause
