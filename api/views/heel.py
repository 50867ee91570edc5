"""Achilles' Heel, up to the deal and after the end."""

from dataclasses import dataclass, field, replace
from functools import partial

from api import routing
from api.routing.paging import Page, Paging
from api.views.log import After, LogEntry, page_of
from campaigns.heel.commands import seating, starting
from campaigns.heel.commands import slips as heel_slips
from campaigns.heel.commands.slips import SlipEdit
from campaigns.heel.commands.starting import NewHeel
from campaigns.heel.queries.details import game_for, game_log
from campaigns.heel.queries.games import interludes, my_games
from campaigns.heel.queries.shapes import HeelGame
from campaigns.models.campaign import Campaign, Membership
from campaigns.models.heel import Heel
from heartbreaker.accounts.models import User
from heartbreaker.rules.heel.table import Role


@dataclass(frozen=True)
class NewInterlude(NewHeel):
    """`character` is the hero."""

    character: int | None = None


@dataclass(frozen=True)
class WhoseNotes:
    seat: Role | None = None


@dataclass(frozen=True)
class HeelSitting:
    persona: str = ""


@dataclass(frozen=True)
class HeelRenaming:
    role: Role
    persona: str


@dataclass(frozen=True)
class SlipAsRead:
    number: int
    text: str


@dataclass(frozen=True)
class SlipsAsRead:
    slips: list[SlipAsRead] = field(default_factory=list)


@dataclass(frozen=True)
class SlipEdits:
    """`base` is the game as it was read. It gives each slip's `was`, where that is left out."""

    slips: list[SlipEdit]
    settle: str = ""
    base: SlipsAsRead | None = None


@dataclass(frozen=True)
class SlipFilling:
    from_traits: bool = False


@routing.post("heel/", status=201)
def start_heel(user: User, body: NewHeel) -> HeelGame:
    """Starts a stand-alone game. The other player accepts its `invite_code`, with a `persona`."""
    return game_for(*starting.start_alone(user=user, new=body))


@routing.get("heel/")
def list_heel_games(user: User, query: Paging) -> Page[HeelGame]:
    """The caller's games, with the unfinished ones first."""
    return Page.fetch(partial(my_games, user), query)


@routing.post("campaigns/<int:pk>/heel/", on=Campaign, status=201)
def start_interlude(viewer: Membership, body: NewInterlude) -> HeelGame:
    """Starts a game inside a campaign. Another member takes the free seat with `sit/`."""
    return game_for(viewer, starting.start_game(actor=viewer, new=body, character=body.character))


@routing.get("campaigns/<int:pk>/heel/", on=Campaign)
def list_interludes(viewer: Membership, query: Paging) -> Page[HeelGame]:
    """The games played inside a campaign, with the unfinished ones first."""
    return Page.fetch(partial(interludes, viewer), query)


@routing.get("heel/<int:pk>/", on=Heel)
def get_heel(viewer: Membership, game: Heel, query: WhoseNotes) -> HeelGame:
    """On one device the caller holds both seats, and `seat` says whose notes to show."""
    return game_for(viewer, game, query.seat)


@routing.get("heel/<int:pk>/events/", on=Heel)
def list_heel_events(viewer: Membership, game: Heel, query: After) -> Page[LogEntry]:
    """The game's log, oldest first."""
    return page_of(game_log(viewer, game), query)


@routing.post("heel/<int:pk>/sit/", on=Heel)
def take_heel_seat(viewer: Membership, game: Heel, body: HeelSitting) -> HeelGame:
    """Takes the free seat of an interlude."""
    seating.take_seat(actor=viewer, game=game, persona=body.persona)
    return game_for(viewer, game)


@routing.post("heel/<int:pk>/persona/", on=Heel)
def rename_heel_persona(viewer: Membership, game: Heel, body: HeelRenaming) -> HeelGame:
    """Renames the caller's persona, or the computer's, before the deal."""
    seating.rename_persona(actor=viewer, game=game, role=body.role, persona=body.persona)
    return game_for(viewer, game)


@routing.post("heel/<int:pk>/slips/", on=Heel)
def write_heel_slips(viewer: Membership, game: Heel, body: SlipEdits) -> HeelGame:
    """Writes some of the slips, before the deal."""
    read = {slip.number: slip.text for slip in (body.base or SlipsAsRead()).slips}
    edits = [replace(e, was=read.get(e.slip)) if e.was is None else e for e in body.slips]
    heel_slips.write_slips(actor=viewer, game=game, edits=edits, settle=body.settle)
    return game_for(viewer, game)


@routing.post("heel/<int:pk>/fill/", on=Heel)
def fill_heel_slips(viewer: Membership, game: Heel, body: SlipFilling) -> HeelGame:
    """Fills the blank slips from a list of things, or first from the hero's sheet."""
    heel_slips.fill_slips(actor=viewer, game=game, from_traits=body.from_traits)
    return game_for(viewer, game)


@routing.post("heel/<int:pk>/rematch/", on=Heel, status=201)
def start_heel_rematch(viewer: Membership, game: Heel) -> HeelGame:
    """Answers with the new game, in which the players have swapped roles."""
    return game_for(viewer, starting.rematch(actor=viewer, game=game))
