"""The test of nature: can a character bring themselves to do it?"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace

from campaigns.core.access import require_gm, require_unpaused
from campaigns.core.act import command, record
from campaigns.core.control import running_story
from campaigns.models.campaign import Membership
from campaigns.models.event import Undo
from campaigns.table.commands import steps
from campaigns.table.commands.sessions import evening, seat
from characters.models import Character
from characters.queries.values import sheet_of
from heartbreaker.rules.errors import Refusal
from heartbreaker.rules.ratings import Deed, after_deed, goes_through, nature_dice, ratings_in_play
from heartbreaker.rules.sheet import Ratings
from heartbreaker.rules.text import MAX_LINE, one_line


@dataclass(frozen=True)
class NatureTested:
    """The faces rolled for the `attempt` and `against` it, and the ratings that it leaves."""

    character: int
    deed: Deed
    what: str
    attempt: list[int]
    against: list[int]
    goes_through: bool
    good: int
    evil: int


@command
def try_nature(
    *,
    actor: Membership,
    character: Character,
    deed: Deed,
    what: str = "",
    attempt: Sequence[int] = (),
    against: Sequence[int] = (),
) -> NatureTested:
    require_gm(actor, "call a test of nature")
    what = one_line(what, "what", most=MAX_LINE, required=False)
    require_unpaused(actor)
    session = evening(actor)
    # Seated first, so that the test cannot change this session's hand.
    seat(session, character)
    ratings = _ratings(character, session.rules.ratings)
    dice_for, dice_against = nature_dice(ratings, deed)
    rolls = (
        steps.roll(session, dice_for, attempt, "attempt"),
        steps.roll(session, dice_against, against, "against"),
    )
    if done := goes_through(*rolls):
        ratings = _shift(character, after_deed(ratings, deed))
    pro, con = ([die.face for die in roll] for roll in rolls)
    tested = NatureTested(character.pk, deed, what, pro, con, done, ratings.good, ratings.evil)
    _say(character, tested)
    return tested


def _ratings(character: Character, option: str) -> Ratings:
    if option == "none":
        detail = "This session is played without ratings, so there is no test of nature."
        raise Refusal("no_ratings", detail, rule="options")
    return ratings_in_play(sheet_of(character).ratings, option)


def _shift(character: Character, ratings: Ratings) -> Ratings:
    """A sheet keeps its Law and Chaos through a session that is played without them."""
    written = sheet_of(character).ratings or ratings
    character.ratings = asdict(replace(written, good=ratings.good, evil=ratings.evil))
    character.save()
    return ratings


def _say(character: Character, tested: NatureTested) -> None:
    acting, opposing = ("Evil", "Good") if tested.deed is Deed.CRUEL else ("Good", "Evil")
    text = f"{character.name} attempted something {tested.deed}"
    text += f" ({tested.what})." if tested.what else "."
    text += f" {acting} rolled {steps.faces(tested.attempt)};"
    text += f" {opposing} rolled {steps.faces(tested.against)}."
    if tested.goes_through:
        text += f" They went through with it, and are now Good {tested.good}, Evil {tested.evil}."
    else:
        text += " They cannot bring themselves to do it in this scene."
    story, about = running_story(character), [character]
    record("nature.tested", text, data=asdict(tested), story=story, characters=about, undo=Undo.GM)
