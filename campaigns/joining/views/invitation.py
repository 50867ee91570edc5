"""The page that every invitation opens. It changes nothing until its button is pressed."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from campaigns.core.queries.invitations import account_for, invitation_by, member_invited
from campaigns.core.queries.returns import may_return
from campaigns.heel.queries.details import game_for
from campaigns.joining.commands import accepting
from campaigns.joining.forms import JoinForm, SeatForm
from campaigns.models.campaign import Invitation, Membership, Role
from heartbreaker.accounts.idempotency import once
from heartbreaker.accounts.models import User
from heartbreaker.accounts.people import just_arrived
from heartbreaker.accounts.signing_in import own_account, sign_in_as, signed_in
from heartbreaker.rules.errors import Missing
from heartbreaker.web import replies
from heartbreaker.web.posted import Posted

Kind = Invitation.Kind


def join(request: HttpRequest, code: str) -> HttpResponse:
    """A retry is answered before the link is looked for: the act may have used it up."""
    if request.method == "POST" and (user := own_account(request)):
        return once(request, user, lambda: _open(request, code), "answer")
    return _open(request, code)


def _open(request: HttpRequest, code: str) -> HttpResponse:
    if returning := not own_account(request) and just_arrived(ticket_of(request, code)):
        sign_in_as(request, returning)
    try:
        link = invitation_by(code)
    except Missing as problem:
        return (
            replies.acted(request, reverse("home"))
            if returning
            else replies.dead_link(request, problem)
        )
    user = account_for(signed_in(request), link)
    if request.method == "POST":
        _follow(request, user, link)
        if Posted(request).flag("play"):
            return replies.acted(request, reverse("play_here", args=[link.campaign_id]))
        return replies.acted(request, _destination(link))
    return _offer(request, user, link)


def _follow(request: HttpRequest, user: User | None, link: Invitation) -> None:
    posted = Posted(request)
    typed = {"name": posted.text("name"), "persona": ""} | posted.valid(_form(link))
    name, persona = typed["name"], typed["persona"]
    if link.kind == Kind.DEMO and link.member and link.member.user:
        sign_in_as(request, link.member.user)
    elif user:
        member = accepting.accept_invitation(user=user, code=link.code, name=name, persona=persona)
        _tell_spectator(request, member, link)
    else:
        ticket = ticket_of(request, link.code)
        guest = accepting.accept_as_guest(code=link.code, name=name, persona=persona, ticket=ticket)
        sign_in_as(request, guest)


def ticket_of(request: HttpRequest, code: str) -> str:
    """Signing in replaces the CSRF cookie, so only a browser that missed that reply repeats it."""
    cookie = request.META.get("CSRF_COOKIE")
    return f"{cookie} {code}" if cookie else ""


def _offer(request: HttpRequest, user: User | None, link: Invitation) -> HttpResponse:
    member = member_invited(user, link)
    onlooker = member or Membership.stand_in(link.campaign, Role.SPECTATOR)
    game = game_for(onlooker, link.session.heel) if link.session else None
    seatless = game and link.kind == Kind.SEAT and not game.roles
    if member and not seatless and link.member in (None, member):
        _tell_spectator(request, member, link)
        return redirect(_destination(link))
    context = {
        "play": "play" in request.GET,
        "link": link,
        "account": user,
        "member": member,
        "game": game,
        "form": _form(link)(),
    }
    returning = [] if member else may_return(link)
    # A phone's keyboard would cover the names.
    names = {"returning": returning, "newcomers_only": not returning}
    return render(request, f"joining/{_template(link)}.html", {**context, **names})


def _tell_spectator(request: HttpRequest, member: Membership, link: Invitation) -> None:
    """The link does not promote them: the GM may have made them a spectator on purpose."""
    if link.kind == Kind.JOIN and not member.plays:
        told = "You are here as a spectator. Ask the GM to make you a player."
        messages.info(request, told)


def _form(link: Invitation) -> type[JoinForm | SeatForm]:
    return SeatForm if link.kind == Kind.SEAT else JoinForm


def _template(link: Invitation) -> str:
    return link.kind if link.member else "game" if link.session else "campaign"


def _destination(link: Invitation) -> str:
    if link.session:
        return reverse("heel_game", args=[link.session.heel.pk])
    return reverse("campaign", args=[link.campaign_id])
