"""The door to a campaign. Whoever is not a member gets the same 404 for everything in it."""

from typing import TypeVar

from django.db.models import F, QuerySet

from campaigns.core.queries.departures import what_happened
from campaigns.models.base import InCampaign
from campaigns.models.campaign import Campaign, Invitation, Membership, Role
from campaigns.models.story import Story
from heartbreaker import sql
from heartbreaker.accounts.models import User
from heartbreaker.rules.errors import Forbidden, Gone, Missing, Refusal

Row = TypeVar("Row", bound=InCampaign)


def present_members() -> QuerySet[Membership]:
    members = Membership.objects.select_related("campaign")
    return members.filter(removed=False, campaign__deleted_at=None)


def viewer_in(user: User, campaign: int) -> Membership:
    return member_of(campaign, user.pk)


def member_of(campaign: int, user: int) -> Membership:
    member = sql.first(Membership, "campaign_id = %s AND user_id = %s", campaign, user)
    home = sql.first(Campaign, "id = %s", campaign)
    if not member or not home or member.removed or home.deleted_at:
        raise Missing
    member.campaign = home
    return member


def viewer_by_link(code: str) -> Membership:
    """Whoever holds the link to the table view sees what a spectator would."""
    links = Invitation.objects.filter(kind=Invitation.Kind.TABLE, campaign__deleted_at=None)
    link = (
        links.select_related("campaign").filter(code=code).first() if code.isprintable() else None
    )
    if not link:
        raise Missing
    return Membership.stand_in(link.campaign, Role.SPECTATOR)


def find(user: User, model: type[Row], pk: int) -> tuple[Membership, Row]:
    """A row by the id in an address, and who this user is in its campaign."""
    if model is Campaign:
        viewer = _viewer_or_why_not(user, pk)
        return viewer, seen_by(viewer, viewer.campaign)  # type: ignore[return-value]
    if not (row := _by_id(model, pk)):
        raise Missing
    viewer = _viewer_or_why_not(user, row.__dict__["home"], row)
    return viewer, seen_by(viewer, row)


def get(viewer: Membership, model: type[Row], pk: int) -> Row:
    """A row by an id in a form or a body, which must be in the viewer's campaign."""
    if not (row := within(viewer.campaign_id, model, pk)) or not row.visible_to(viewer):
        name = model._meta.verbose_name
        raise Missing(f"There is no such {name} here, or it is not yours to see.")
    return row


def within(campaign: int, model: type[Row], pk: int) -> Row | None:
    row = _by_id(model, pk)
    return row if row and row.__dict__["home"] == campaign else None


def is_shut_out(user: User, model: type[InCampaign], pk: int) -> bool:
    """Whether the row is there, but not for this user."""
    try:
        find(user, model, pk)
    except Missing:
        return _by_id(model, pk) is not None
    return False


def seen_by(viewer: Membership, row: Row) -> Row:
    if not row.visible_to(viewer):
        raise Missing
    return row


def require_own_view(actor: Membership) -> None:
    if actor.is_stand_in:
        raise Forbidden("only_viewing", "You are viewing as a player. Go back to your own view.")


def require_gm(actor: Membership, to: str) -> None:
    if not actor.is_gm:
        raise Forbidden("gm_only", f"Only the GM can {to}.")


def require_gm_of(actor: Membership, story: Story, to: str) -> None:
    """In a computer's story the campaign's GM only plays, until they take it over."""
    require_gm(actor, to)
    if story.is_sealed and not actor.is_stand_in:
        detail = f"The computer is this story’s GM. Take it over first, to {to}."
        raise Forbidden("computers_story", detail, rule="computer")


def require_player(actor: Membership, to: str) -> None:
    """A GM plays too."""
    if not actor.plays:
        raise Forbidden("players_only", f"A spectator cannot {to}.")


def _viewer_or_why_not(user: User, campaign: int, row: InCampaign | None = None) -> Membership:
    """Someone who had a place is told what happened, at any address that was open to all."""
    try:
        return viewer_in(user, campaign)
    except Missing:
        former = user.memberships.filter(campaign=campaign, campaign__standalone=False).first()
        if former and (
            not row or row.visible_to(Membership.stand_in(former.campaign, Role.PLAYER))
        ):
            raise Gone(what_happened(former)) from None
        raise


def _by_id(model: type[Row], pk: int) -> Row | None:
    """The row, and as its `home` the id of its campaign."""
    if model.CAMPAIGN == "campaign":
        if row := sql.first(model, "id = %s", pk):
            vars(row)["home"] = vars(row)["campaign_id"]
        return row
    rows: QuerySet[Row] = model._default_manager.annotate(home=F(model.CAMPAIGN))
    return rows.filter(pk=pk).first()


def require_unpaused(actor: Membership) -> None:
    if actor.campaign.paused:
        raise Refusal("paused", "The table is paused. Play goes on when the GM lifts the pause.")
