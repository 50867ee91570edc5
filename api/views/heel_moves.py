"""Achilles' Heel, from the deal to the end. A reply already holds the computer's answer."""

from dataclasses import dataclass

from api import routing
from campaigns.heel.commands import play
from campaigns.heel.commands.narration import narrate
from campaigns.heel.queries.details import game_for
from campaigns.heel.queries.lines import HeelOffer, offers
from campaigns.heel.queries.shapes import HeelGame
from campaigns.models.campaign import Membership
from campaigns.models.heel import Heel
from heartbreaker.rules.heel.table import Role
from heartbreaker.rules.heel.telling import Part


@dataclass(frozen=True, kw_only=True)
class HeelMove:
    """Given the game's `step`, the move is refused if another has been made since."""

    text: str = ""
    step: int | None = None


@dataclass(frozen=True, kw_only=True)
class HeelStake(HeelMove):
    tokens: list[int]


@dataclass(frozen=True, kw_only=True)
class HeelPick(HeelMove):
    slip: int


@dataclass(frozen=True, kw_only=True)
class HeelBlow(HeelMove):
    """With `rest`, all the caller's remaining blows are struck and told for them."""

    rest: bool = False


@dataclass(frozen=True)
class HeelTold:
    text: str | None = None


@dataclass(frozen=True)
class HeelNarration:
    """`number` is that of the episode (scenario, choice, outcome) or of the strike.

    With `base`, the text as it was read, what the other player told meanwhile is not lost.
    """

    part: Part
    text: str
    number: int = 0
    base: HeelTold | None = None
    settle: str = ""


@dataclass(frozen=True)
class HeelOffers:
    offers: list[HeelOffer]


@dataclass(frozen=True)
class HeelConcession:
    role: Role | None = None


@routing.post("heel/<int:pk>/deal/", on=Heel)
def deal_heel(viewer: Membership, game: Heel, body: HeelMove) -> HeelGame:
    """Either player deals, which locks the slips. `text` is the opening."""
    play.deal(actor=viewer, game=game, **vars(body))
    return game_for(viewer, game)


@routing.post("heel/<int:pk>/draw/", on=Heel)
def draw_heel_slips(viewer: Membership, game: Heel, body: HeelMove) -> HeelGame:
    """The villain draws two slips. `text` is the scenario."""
    play.draw(actor=viewer, game=game, **vars(body))
    return game_for(viewer, game)


@routing.post("heel/<int:pk>/stake/", on=Heel)
def stake_heel_tokens(viewer: Membership, game: Heel, body: HeelStake) -> HeelGame:
    """The villain divides the tokens, in the order of `drawn`. `text` adds to the scenario."""
    play.stake(actor=viewer, game=game, **vars(body))
    return game_for(viewer, game)


@routing.post("heel/<int:pk>/pick/", on=Heel)
def pick_heel_slip(viewer: Membership, game: Heel, body: HeelPick) -> HeelGame:
    """The hero picks one of the drawn slips. `text` is what they say as they choose."""
    play.pick(actor=viewer, game=game, **vars(body))
    return game_for(viewer, game)


@routing.post("heel/<int:pk>/strike/", on=Heel)
def strike_in_heel(viewer: Membership, game: Heel, body: HeelBlow) -> HeelGame:
    """Spends a token in the final battle. `text` is the attack, defence or reaction."""
    if body.rest:
        play.strike_the_rest(actor=viewer, game=game, text=body.text, step=body.step)
    else:
        play.strike(actor=viewer, game=game, text=body.text, step=body.step)
    return game_for(viewer, game)


@routing.get("heel/<int:pk>/lines/", on=Heel)
def list_heel_lines(viewer: Membership, game: Heel) -> HeelOffers:
    """Lines for each untold part that the caller may tell, now or with their next move."""
    return HeelOffers(offers(viewer, game))


@routing.post("heel/<int:pk>/narrate/", on=Heel)
def narrate_heel(viewer: Membership, game: Heel, body: HeelNarration) -> HeelGame:
    """Tells a part that play has reached, in place of what was told there, even after the end."""
    narrate(
        actor=viewer,
        game=game,
        part=body.part,
        number=body.number,
        text=body.text,
        seen=vars(body.base) if body.base else None,
        settle=body.settle,
    )
    return game_for(viewer, game)


@routing.post("heel/<int:pk>/concede/", on=Heel)
def concede_heel(viewer: Membership, game: Heel, body: HeelConcession) -> HeelGame:
    """The other player wins. On one device, `role` says who concedes."""
    play.concede(actor=viewer, game=game, role=body.role)
    return game_for(viewer, game)


@routing.post("heel/<int:pk>/abandon/", on=Heel)
def abandon_heel(viewer: Membership, game: Heel) -> HeelGame:
    """Ends the game with no winner. A GM may end any interlude."""
    play.abandon(actor=viewer, game=game)
    return game_for(viewer, game)
