"""A person's own account, and the owner's choices for the server."""

from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from campaigns.core.commands import account_deletion as departure
from campaigns.core.queries.campaigns import bequests
from heartbreaker.accounts import ownership, passwords, people
from heartbreaker.accounts.models import User
from heartbreaker.web import replies
from heartbreaker.web.posted import Posted


def account(request: HttpRequest, user: User) -> HttpResponse:
    return render(request, "accounts/account.html")


def rename_account(posted: Posted, user: User) -> None:
    people.rename_account(user, posted.text("name"))
    messages.success(posted.request, "Your name is saved.")


def keep_account(posted: Posted, user: User) -> str:
    people.keep_account(user, posted.text("username"), posted.text("password"))
    auth.update_session_auth_hash(posted.request, user)
    messages.success(posted.request, f"You can now sign in anywhere as {user.username}.")
    return replies.back(posted.request)


def change_password(posted: Posted, user: User) -> None:
    passwords.change(posted.request, user, posted.text("password"), posted.text("new_password"))
    auth.update_session_auth_hash(posted.request, user)
    messages.success(posted.request, "Your password is changed. Other devices are signed out.")


def account_deletion(request: HttpRequest, user: User) -> HttpResponse:
    return render(request, "accounts/deletion.html", {"bequests": bequests(user)})


def delete_account(posted: Posted, user: User) -> str:
    people.confirm_deletion(posted.request, user, posted.text("username"), posted.text("password"))
    departure.delete_account(user=user)
    auth.logout(posted.request)
    messages.info(posted.request, "Your account is deleted.")
    return reverse("home")


def server(request: HttpRequest, user: User) -> HttpResponse:
    return render(request, "accounts/server.html", {"server": ownership.server_for(user)})


def configure_server(posted: Posted, user: User) -> None:
    choices = {name: posted.flag(name) for name in ("open_registration", "private_webhooks")}
    ownership.configure_server(user, **choices)
    messages.success(posted.request, "Saved.")
