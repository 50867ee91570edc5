"""A person's own account, and the owner's choices for the server."""

from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from campaigns.core.commands import account_deletion as departure
from campaigns.core.queries.campaigns import bequests
from campaigns.models.campaign import Campaign, Membership
from heartbreaker.accounts import ownership, passwords, people
from heartbreaker.accounts.forms import (
    ChangePasswordForm,
    CredentialsForm,
    DeletionForm,
    DiscordForm,
    NameForm,
)
from heartbreaker.accounts.models import User
from heartbreaker.accounts.signing_in import sign_out_of
from heartbreaker.web import replies
from heartbreaker.web.posted import Posted


def account(request: HttpRequest, user: User) -> HttpResponse:
    forms = {
        "credentials": CredentialsForm(),
        "naming": NameForm(initial={"name": user.name}),
        "discord": DiscordForm(initial={"discord_id": user.discord_id}),
        "passwords": ChangePasswordForm(),
    }
    return render(request, "accounts/account.html", forms)


def rename_account(posted: Posted, user: User) -> None:
    people.require_not_demo(user, "change its account")
    people.rename_account(user, posted.valid(NameForm)["name"])
    messages.success(posted.request, "Your name is saved.")


def set_discord_id(posted: Posted, user: User) -> None:
    people.set_discord_id(user, **posted.valid(DiscordForm))
    said = "Discord will mention you." if user.discord_id else "Discord will not mention you."
    messages.success(posted.request, said)


def keep_account(posted: Posted, user: User) -> str:
    people.require_guest(user)
    people.keep_account(user, **posted.valid(CredentialsForm))
    auth.update_session_auth_hash(posted.request, user)
    messages.success(posted.request, f"You can now sign in anywhere as {user.username}.")
    return replies.back(posted.request)


def change_password(posted: Posted, user: User) -> None:
    passwords.change(posted.request, user, **posted.valid(ChangePasswordForm))
    auth.update_session_auth_hash(posted.request, user)
    messages.success(posted.request, "Your password is changed. Other devices are signed out.")


def account_deletion(request: HttpRequest, user: User) -> HttpResponse:
    left = bequests(user)
    context = {"bequests": left, "heirs": _heirs(left), "form": DeletionForm()}
    return render(request, "accounts/deletion.html", context)


def delete_account(posted: Posted, user: User) -> str:
    password = posted.valid(DeletionForm)["password"]
    people.confirm_deletion(posted.request, user, posted.text("username"), password)
    posted.require_shown(_heirs(bequests(user)))
    departure.delete_account(user=user)
    sign_out_of(posted.request, "Your account is deleted.")
    return reverse("home")


def server(request: HttpRequest, user: User) -> HttpResponse:
    return render(request, "accounts/server.html", {"server": ownership.server_for(user)})


def configure_server(posted: Posted, user: User) -> None:
    """A box left as the page showed it is no choice: an old tab must not open the server again."""
    choices = {
        name: posted.flag(name)
        for name in ("open_registration", "private_webhooks")
        if not posted.has(f"was_{name}") or posted.flag(f"was_{name}") != posted.flag(name)
    }
    ownership.configure_server(user, **choices)
    messages.success(posted.request, "Saved.")


def _heirs(left: list[tuple[Campaign, Membership | None]]) -> dict[int, int | None]:
    return dict(sorted((campaign.pk, heir.pk if heir else None) for campaign, heir in left))
