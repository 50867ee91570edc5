"""The ways into an account, and the way out."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from heartbreaker.accounts import ownership, passwords, people
from heartbreaker.accounts.forms import NewAccountForm, ResetPasswordForm, SignInForm
from heartbreaker.accounts.models import Server
from heartbreaker.accounts.signing_in import own_account, sign_in_as, sign_out_of, signed_in
from heartbreaker.rules.errors import Missing
from heartbreaker.web import replies
from heartbreaker.web.posted import Posted


def sign_in(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        context = {
            "next": replies.onward(request),
            "server": Server.current(),
            "form": SignInForm(),
        }
        return render(request, "accounts/sign_in.html", context)
    typed = Posted(request).valid(SignInForm)
    username = people.tidy_username(typed["username"])
    sign_in_as(request, passwords.prove(request, username, typed["password"]))
    return replies.acted(request, replies.onward(request))


def sign_out(request: HttpRequest) -> HttpResponse:
    """A guest has no way back in, so is asked first."""
    if not (user := signed_in(request)):
        return replies.acted(request, reverse("home"))
    stranded = user.is_guest and not user.is_demo and not Posted(request).flag("sure")
    if request.method != "POST" or stranded:
        return render(request, "accounts/sign_out.html")
    sign_out_of(request, "You are signed out.")
    return replies.acted(request, reverse("home"))


def register(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        people.require_open_registration()
        sign_in_as(request, people.register(*_new_account(request)))
        return replies.acted(request, replies.onward(request))
    if not Server.current().open_registration:
        return redirect("sign_in")
    context = {"next": replies.onward(request), "form": NewAccountForm()}
    return render(request, "accounts/register.html", context)


def become_owner(request: HttpRequest, code: str) -> HttpResponse:
    user = own_account(request)
    try:
        ownership.check_owner_code(code)
    except Missing as problem:
        return replies.dead_link(request, problem)
    if request.method != "POST":
        context = {"code": code, "account": user, "form": NewAccountForm()}
        return render(request, "accounts/become_owner.html", context)
    user = user or people.unsaved_account(*_new_account(request))
    ownership.become_owner(user, code)
    sign_in_as(request, user)
    messages.success(request, "This server is yours.")
    return replies.acted(request, reverse("home"))


def reset_password(request: HttpRequest, account: int, code: str) -> HttpResponse:
    try:
        user = passwords.awaiting_reset(account, code)
    except Missing as problem:
        return replies.dead_link(request, problem)
    if request.method != "POST":
        context = {"code": code, "account": user, "form": ResetPasswordForm()}
        return render(request, "accounts/reset_password.html", context)
    passwords.reset(user, Posted(request).valid(ResetPasswordForm)["password"])
    sign_in_as(request, user)
    messages.success(request, "Your new password is set.")
    return replies.acted(request, reverse("home"))


def _new_account(request: HttpRequest) -> tuple[str, str, str]:
    typed = Posted(request).valid(NewAccountForm)
    return typed["username"], typed["password"], typed["name"]
