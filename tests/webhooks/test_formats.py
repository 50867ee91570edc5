import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.webhooks import discord, signing


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("Tam rolls a 4.", "Tam rolls a 4."),
        ("@everyone <@&12>", r"\@everyone \<\@&12\>"),
        ("**a** _b_ ~~c~~ ||d|| `e` \\", r"\*\*a\*\* \_b\_ \~\~c\~\~ \|\|d\|\| \`e\` \\"),
        ("[map](https://maps.test)", r"\[map\](https\://maps.test)"),
        ("one\n# two\r\n> three", r"one \# two \> three"),
        ("---", r"\---"),
        ("1. 龍: D&D", r"1\. 龍: D&D"),
    ],
)
def test_what_players_type_stays_text(typed, sent):
    assert discord.escape(typed) == sent


@settings(max_examples=60)
@given(st.text(r"\*_@<:-1. a龍"))
def test_escaping_loses_nothing(text):
    assert re.sub(r"\\(.)", r"\1", discord.escape(text)) == " ".join(text.split())


def test_a_message_pings_nobody():
    assert json.loads(discord.message(["a", "b"])) == {
        "content": "a\nb",
        "allowed_mentions": {"parse": []},
        "flags": 4,
    }


def test_a_message_takes_as_many_entries_as_fit():
    assert len(discord.fit(["a" * 1000, "b" * 999, "c"])) == 2
    assert len(discord.fit(["a" * 1000, "b" * 1000, "c"])) == 1


@pytest.mark.parametrize(
    ("letter", "kept"),
    [("a", "a" * 1999), ("🐉", "🐉" * 999), ("*", r"\*" * 999)],
    ids=["plain", "wide", "escaped"],
)
def test_a_long_entry_is_cut_between_characters(letter, kept):
    assert discord.fit([letter * 3000]) == [kept + "…"]


def test_the_signature_matches_the_standards_own_example():
    headers = signing.signed_headers(
        "whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw",
        "msg_p5jXN8AQM9LWM0D4loKWxJek",
        1614265330,
        b'{"test": 2432232314}',
    )
    assert headers["webhook-signature"] == "v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE="
