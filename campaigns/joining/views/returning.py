"""A guest's way back, the GM's answer, and the server's owner's way back for a GM."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from campaigns.core.control import characters_in, owns
from campaigns.core.queries.invitations import account_for, invitation_by, member_invited
from campaigns.core.queries.members import is_last_gm
from campaigns.core.queries.returns import gms_for_owner
from campaigns.joining.commands import returning
from campaigns.joining.views.invitation import ticket_of
from campaigns.models.campaign import Membership, ReturnRequest
from heartbreaker.accounts.models import User
from heartbreaker.accounts.people import just_arrived
from heartbreaker.accounts.signing_in import own_account, sign_in_as, signed_in
from heartbreaker.rules.errors import Missing
from heartbreaker.web import replies
from heartbreaker.web.posted import Posted


def come_back(request: HttpRequest, code: str) -> HttpResponse:
    """A POST with a `member` asks for that place, and one without takes it once it is approved."""
    try:
        link = invitation_by(code)
    except Missing as problem:
        return replies.dead_link(request, problem)
    ticket, posted = ticket_of(request, code), Posted(request)
    if unanswered := not own_account(request) and just_arrived(ticket):
        sign_in_as(request, unanswered)
    user = account_for(signed_in(request), link)
    if member := member_invited(user, link):
        return replies.acted(request, _own_page(member))
    if request.method != "POST":
        if not (asked := returning.request_of(link, ticket)):
            return redirect("join", code)
        context = {"link": link, "asked": asked, "only_gm": is_last_gm(asked.member)}
        return render(request, "joining/returning.html", context)
    if posted.has("member"):
        returning.ask_to_return(code=code, member=posted.number("member"), ticket=ticket)
        return replies.acted(request, request.path)
    member = returning.come_back(user=user, code=code, ticket=ticket)
    if member.user and not user:
        sign_in_as(request, member.user)
    return replies.acted(request, _own_page(member))


def answer_return(posted: Posted, viewer: Membership, asked: ReturnRequest) -> None:
    returning.answer_return(actor=viewer, asked=asked, approve=posted.flag("approve"))


def guest_gms(request: HttpRequest, user: User) -> HttpResponse:
    return render(request, "joining/guest_gms.html", {"gms": gms_for_owner(user)})


def rescue_gm(posted: Posted, user: User) -> HttpResponse:
    link = returning.rescue_gm(user=user, member=posted.number("member"))
    return render(posted.request, "joining/rescue_link.html", {"link": link})


def _own_page(member: Membership) -> str:
    """The sheet of a player who has just one character in play."""
    playing = [each for each in characters_in(member) if owns(member, each) and not each.departed]
    if len(playing) == 1 and not member.is_gm:
        return reverse("sheet", args=[playing[0].pk])
    return reverse("campaign", args=[member.campaign_id])
