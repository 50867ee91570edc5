from campaigns.commands.table import sessions as commands
from campaigns.models.campaign import Campaign, Membership
from campaigns.models.session import Session
from campaigns.web import routes
from campaigns.web.posted import Posted


@routes.action("campaigns/<int:pk>/table/open/", on=Campaign)
def open_session(posted: Posted, viewer: Membership, campaign: Campaign) -> None:
    commands.open_session(actor=viewer, characters=posted.numbers("character"))


@routes.action("sessions/<int:pk>/seat/", on=Session)
def seat_character(posted: Posted, viewer: Membership, session: Session) -> None:
    commands.take_seat(actor=viewer, session=session, character=posted.number("character"))
