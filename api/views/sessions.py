from dataclasses import dataclass, field
from functools import partial

from api import routing
from api.routing import Page, Paging
from campaigns.models.campaign import Campaign, Membership
from campaigns.models.session import Session
from campaigns.table.commands import sessions as commands
from campaigns.table.queries import sessions
from campaigns.table.queries.reckoning import ReckoningLine, reckoning
from campaigns.table.queries.sessions import ShownSession


@routing.get("campaigns/<int:pk>/sessions/", on=Campaign)
def list_sessions(viewer: Membership, query: Paging) -> Page[ShownSession]:
    """Latest first."""
    return Page.fetch(partial(sessions.latest, viewer), query)


@routing.get("sessions/<int:pk>/", on=Session)
def get_session(viewer: Membership, session: Session) -> ShownSession:
    return sessions.session(viewer, session)


@dataclass(frozen=True)
class OpenSession:
    characters: list[int] = field(default_factory=list)


@routing.post("campaigns/<int:pk>/sessions/", on=Campaign, status=201)
def open_session(viewer: Membership, body: OpenSession) -> ShownSession:
    """For the GM, who may seat `characters` at once."""
    return sessions.session(viewer, commands.open_session(actor=viewer, **vars(body)))


@dataclass(frozen=True)
class SeatCharacter:
    character: int


@routing.post("sessions/<int:pk>/seat/", on=Session)
def seat_character(viewer: Membership, session: Session, body: SeatCharacter) -> ShownSession:
    """Takes a seat, which fills the character's hand."""
    commands.take_seat(actor=viewer, session=session, character=body.character)
    return sessions.session(viewer, session)


@routing.get("sessions/<int:pk>/reckoning/", on=Session)
def preview_reckoning(viewer: Membership, session: Session) -> list[ReckoningLine]:
    """For the GM: the Burden that ending the session now would give."""
    return reckoning(viewer, session)


@dataclass(frozen=True)
class Waiver:
    character: int
    burden: int


@dataclass(frozen=True)
class EndSession:
    waive: list[Waiver] = field(default_factory=list)
    narration: str = ""


@routing.post("sessions/<int:pk>/end/", on=Session)
def end_session(viewer: Membership, session: Session, body: EndSession) -> ShownSession:
    """For the GM, who may `waive` any of the Burden that is due."""
    waive = {waiver.character: waiver.burden for waiver in body.waive}
    commands.end_session(actor=viewer, session=session, waive=waive, narration=body.narration)
    return sessions.session(viewer, session)
