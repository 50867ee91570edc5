import time
from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.conf import settings
from django.contrib.auth import get_user
from django.test import Client
from django.utils import timezone

from heartbreaker.accounts import operator, passwords, people, signing_in
from heartbreaker.accounts.models import ApiToken, Server, User
from tests.checks import refused
from tests.clients import Pages
from tests.factories import AWKWARD_NAMES, UserFactory

OLD, NEW = "a long enough password", "salt and seven bells"
pytestmark = pytest.mark.django_db


@pytest.fixture
def gwen():
    return UserFactory(username="gwen")


def sign_in(password, username="gwen", address="192.0.2.1", **fields):
    fields |= {"username": username, "password": password}
    return Client(REMOTE_ADDR=address).post("/sign-in/", fields)


def test_signing_in_ignores_case_and_lasts_a_year(gwen):
    response = sign_in(OLD, " Gwen ", next="/account/")
    assert response.url == "/account/"
    assert response.cookies[settings.SESSION_COOKIE_NAME]["max-age"] == 365 * 24 * 60 * 60


def test_the_year_runs_from_the_latest_visit(gwen, monkeypatch):
    client = sign_in(OLD).client
    assert settings.SESSION_COOKIE_NAME not in client.get("/").cookies
    later = time.time() + signing_in.RENEW_AFTER + 1
    monkeypatch.setattr(time, "time", lambda: later)
    assert settings.SESSION_COOKIE_NAME in client.get("/").cookies


@pytest.mark.parametrize("page", ["//elsewhere.test/", "https://elsewhere.test/", "/\\x.test"])
def test_signing_in_never_leads_off_the_site(gwen, page):
    assert sign_in(OLD, next=page).url == "/"


@pytest.mark.parametrize(
    ("username", "password"),
    [("gwen", "no"), ("nobody", OLD), ("", ""), ("a\0", OLD), ("gwen", "\0"), ("x" * 999, OLD)],
)
def test_a_wrong_sign_in_is_refused(gwen, username, password):
    response = sign_in(password, username)
    assert response.status_code == 400
    assert not get_user(response.client).is_authenticated


def test_guessing_locks_out_that_address_for_a_while(gwen):
    assert [sign_in("wrong").status_code for _ in range(10)] == [400] * 9 + [429]
    assert sign_in(OLD).status_code == 429
    assert sign_in(OLD, address="192.0.2.2").status_code == 303
    AccessAttempt.objects.update(attempt_time=timezone.now() - timedelta(minutes=16))
    assert sign_in(OLD).status_code == 303


def test_one_guess_at_each_of_many_names_is_throttled_too(gwen, monkeypatch):
    monkeypatch.setattr(passwords, "MOST_FAILURES_AN_ADDRESS", 3)
    assert [sign_in("wrong", name).status_code for name in "abcd"] == [400, 400, 400, 429]


def test_a_failed_attempt_stores_no_password(gwen):
    Pages(gwen).act("change_password", password="hush one", new_password="hush two")
    assert "hush" not in str([AccessAttempt.objects.values().get()])


def test_changing_the_password_signs_out_other_browsers_only(gwen):
    here, there = Pages(gwen), Pages(gwen)
    assert here.act("change_password", password="wrong", new_password=NEW).status_code == 400
    assert "too short" in here.act("change_password", password=OLD, new_password="x1!").text
    assert here.act("change_password", password=OLD, new_password=NEW).status_code == 204
    assert [each.get("/account/").status_code for each in (here, there)] == [200, 302]
    assert [sign_in(each).status_code for each in (OLD, NEW)] == [400, 303]


def test_a_reset_link_works_once(gwen, client):
    link = operator.reset_password("GWEN")
    assert client.get(link).status_code == 200
    assert client.post(link, {"password": NEW}).status_code == 303
    assert get_user(client) == gwen
    assert Client().post(link, {"password": OLD}).status_code == 404
    assert sign_in(NEW).status_code == 303
    with refused("not_found"):
        operator.reset_password("nobody")


def test_the_owner_link_outlasts_a_restart_and_a_mistake_and_works_once(gwen, client):
    link = operator.owner_link()
    assert client.post(link, {"username": "gwen", "password": NEW}).status_code == 409
    assert operator.owner_link() == link
    assert client.post("/owner/wrong/", {"username": "eve", "password": NEW}).status_code == 404
    client.post(link, {"username": "Olive", "password": NEW})
    assert (get_user(client).name, get_user(client).is_owner) == ("Olive", True)
    assert Pages(gwen).post(link).status_code == 404
    assert operator.owner_link() is None


def test_registration_is_closed_until_the_owner_opens_it(gwen, client):
    fields = {"username": "龍", "password": NEW, "name": AWKWARD_NAMES[0]}
    assert client.post("/register/", fields).status_code == 403
    assert Pages(gwen).act("configure_server", open_registration="on").status_code == 403
    Pages(UserFactory(is_owner=True)).act("configure_server", open_registration="on")
    assert not Server.current().private_webhooks
    assert "Create an account" in client.get("/register/").text
    client.post("/register/", fields)
    assert "D&amp;D / Achilles’ &lt;b&gt;" in client.get("/").text


def test_a_guest_adds_a_password_and_stays_signed_in(gwen):
    guest = Pages(people.new_guest("Olive"))
    assert guest.act("keep_account", username="Gwen", password=NEW).status_code == 409
    guest.act("keep_account", username="Olive", password=NEW)
    assert "Signed in as olive" in guest.read("account")
    assert sign_in(NEW, "olive").status_code == 303
    assert guest.act("keep_account", username="again", password=OLD).status_code == 409


def test_only_a_guest_is_asked_before_signing_out(gwen):
    guest, member = Pages(people.new_guest("Olive")), Pages(gwen)
    assert "Add a password first" in guest.post("/sign-out/").text
    member.get("/sign-out/")
    assert [get_user(each).is_authenticated for each in (guest, member)] == [True, True]
    guest.post("/sign-out/", {"sure": "1"})
    member.post("/sign-out/")
    assert [get_user(each).is_authenticated for each in (guest, member)] == [False, False]


def test_a_token_is_shown_once_stored_hashed_and_revoked(gwen):
    pages = Pages(gwen)
    secret = pages.post("/account/tokens/new/", {"name": "Bot"}).context["secret"]
    bot = Client(headers={"Authorization": f"Bearer {secret}"})
    assert bot.get("/api/v1/account/").json()["username"] == "gwen"
    assert secret not in pages.read("tokens") + str(ApiToken.objects.values().get())
    token = gwen.tokens.get()
    assert Pages(UserFactory()).act("revoke_token", token.pk).status_code == 404
    pages.act("revoke_token", token.pk)
    assert bot.get("/api/v1/account/").status_code == 401


def test_the_command_line_makes_an_account_once_and_no_owner():
    assert operator.issue_token("Bot") != operator.issue_token("bot")
    bot = User.objects.get()
    assert (bot.tokens.count(), bot.is_owner, bot.has_usable_password()) == (2, False, False)


def test_deleting_an_account_says_who_inherits_and_needs_the_password(gm, owner):
    pages, username = Pages(gm), gm.user.username
    assert "passes to Olive" in pages.read("account_deletion")
    assert pages.act("delete_account", username=username, password="no").status_code == 400
    pages.act("delete_account", username=username, password=OLD)
    assert not User.objects.filter(username=username).exists()
