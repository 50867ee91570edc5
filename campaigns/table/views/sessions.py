from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.core.queries.events import latest_act
from campaigns.models.campaign import Campaign, Membership
from campaigns.models.session import Session
from campaigns.table.commands import sessions as commands
from campaigns.table.queries import sessions
from campaigns.table.queries.conflicts import in_session
from campaigns.table.queries.reckoning import reckoning
from heartbreaker.web.paging import paged
from heartbreaker.web.posted import Posted

CONFLICTS_A_PAGE = 8


def list_sessions(request: HttpRequest, viewer: Membership, campaign: Campaign) -> HttpResponse:
    page = paged(request, "sessions", partial(sessions.latest, viewer))
    return render(request, "table/sessions/list.html", page)


def show_session(request: HttpRequest, viewer: Membership, session: Session) -> HttpResponse:
    shown = sessions.session(viewer, session)
    lines = reckoning(viewer, session) if viewer.is_gm and not shown.ended_at else None
    context = {
        "session": shown,
        **paged(request, "conflicts", partial(in_session, viewer, session), size=CONFLICTS_A_PAGE),
        "conflict_open": sessions.has_open_conflict(session),
        "reckoning": lines,
        "any_due": any(line.due for line in lines or ()),
        "latest_act": latest_act(viewer),
    }
    return render(request, "table/sessions/session.html", context)


def open_session(posted: Posted, viewer: Membership, campaign: Campaign) -> None:
    commands.open_session(actor=viewer, characters=posted.numbers("character"))


def seat_character(posted: Posted, viewer: Membership, session: Session) -> None:
    commands.take_seat(actor=viewer, session=session, character=posted.number("character"))


def end_session(posted: Posted, viewer: Membership, session: Session) -> None:
    """Each `character` has its own `waive-ID`. With `waive_all`, nobody takes any Burden."""
    if posted.has("saw"):
        posted.require_shown(reckoning(viewer, session))
    if posted.flag("waive_all"):
        waive = {line.character: line.due for line in reckoning(viewer, session)}
    else:
        waive = {pk: posted.number(f"waive-{pk}", 0) for pk in posted.numbers("character")}
    commands.end_session(
        actor=viewer, session=session, waive=waive, narration=posted.text("narration")
    )
