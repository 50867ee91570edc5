"""The people of a campaign, and the links that let them in."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from campaigns.core import access
from campaigns.core.commands import invitations, members
from campaigns.core.forms import MemberForm
from campaigns.core.queries.invitations import invitations as links_of
from campaigns.core.queries.members import roster
from campaigns.models.campaign import Campaign, Invitation, Membership
from heartbreaker.web import replies
from heartbreaker.web.posted import Posted


def campaign_settings(request: HttpRequest, viewer: Membership, campaign: Campaign) -> HttpResponse:
    links = {link.kind: link for link in links_of(viewer)}
    context = {"roster": roster(viewer), "links": links, "form": MemberForm()}
    return render(request, "core/people.html", context)


def change_member(posted: Posted, viewer: Membership, member: Membership) -> None:
    if member != viewer:
        access.require_gm(viewer, "change another member")
    typed, seen, settle = posted.valid(MemberForm), posted.seen(), posted.text("settle")
    members.change_member(actor=viewer, member=member, seen=seen, settle=settle, **typed)


def remove_member(posted: Posted, viewer: Membership, member: Membership) -> str | None:
    members.remove_member(actor=viewer, member=member)
    if member == viewer:
        messages.info(posted.request, f"You have left {viewer.campaign.name}.")
        return reverse("home")
    paused = " Any webhooks are paused." if member.is_gm else ""
    said = f"{member.name} is removed. The old invitations and any TV link are void.{paused}"
    messages.info(posted.request, said)
    return None


def hand_on_campaign(posted: Posted, viewer: Membership, campaign: Campaign) -> str:
    heir = access.get(viewer, Membership, posted.number("member"))
    members.hand_on_campaign(actor=viewer, member=heir)
    messages.success(posted.request, f"{heir.name} is the GM now, and you are a player.")
    return replies.back(posted.request)


def invite(posted: Posted, viewer: Membership, campaign: Campaign) -> None:
    role = posted.choice("role", invitations.KIND_FOR)
    links = {link.kind: link.pk for link in links_of(viewer)}
    posted.require_shown(links.get(invitations.KIND_FOR[role], False))
    invitations.invite(actor=viewer, role=role)


def issue_reentry(posted: Posted, viewer: Membership, member: Membership) -> None:
    posted.require_shown(any(link.member == member for link in links_of(viewer)))
    invitations.issue_reentry(actor=viewer, member=member)


def withdraw_invitation(posted: Posted, viewer: Membership, invitation: Invitation) -> None:
    invitations.withdraw_invitation(actor=viewer, invitation=invitation)
