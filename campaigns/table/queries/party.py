"""The characters at the table, with everything that play turns on."""

from dataclasses import dataclass
from typing import Literal, cast

from campaigns.core.control import controls, owns
from campaigns.models.campaign import Membership
from campaigns.models.story import Participant, Story
from campaigns.table.queries.sessions import ShownHand, ShownSession
from characters.emblems import Colour, Emblem
from characters.models import Character
from characters.queries.party import LIVING
from characters.queries.values import sheets_of
from heartbreaker import sql
from heartbreaker.rules import planner
from heartbreaker.rules.ratings import ratings_in_play
from heartbreaker.rules.sheet import Ratings, Sheet

Standing = Literal["alive", "at_deaths_door", "dead", "retired"]


@dataclass(frozen=True)
class AtTable:
    """`hand` is null until they take a seat. `story` is their running story, to whose pool they
    `contributed` stones; `spent` have been spent on them."""

    id: int
    name: str
    player: str
    mine: bool
    controlled: bool
    status: Standing
    sheet: Sheet
    cap: int
    life_left: int
    boxes_left: int
    burden: int
    ratings: Ratings
    hand: ShownHand | None
    story: int | None
    sitting_out: bool
    contributed: int
    spent: int
    colour: Colour = Colour.CRIMSON
    emblem: Emblem = Emblem.SWORD
    portrait: str = ""

    @property
    def alive(self) -> bool:
        return self.status == Character.Status.ALIVE.value

    @property
    def can_cast(self) -> bool:
        return self.alive and self.story is not None and bool(self.hand and self.hand.held)

    @property
    def past_share(self) -> bool:
        """More has been spent on them than they brought, which nearly always ends badly."""
        return self.spent > self.contributed


def party(viewer: Membership, session: ShownSession | None, in_conflict: set[int]) -> list[AtTable]:
    """The living, and whoever has died or retired during this session or their running story.

    Those `in_conflict` are here even if deleted since, as an undo can leave them unresolved.
    """
    hands = {seat.character: seat.hand for seat in session.seats} if session else {}
    running = "story_id IN (SELECT id FROM campaigns_story WHERE campaign_id = %s AND status = %s)"
    cast_in = sql.every(Participant, running, viewer.campaign_id, Story.Status.RUNNING)
    parts = {part.character_id: part for part in cast_in}
    seen = {*hands, *parts}
    present = f"""campaign_id = %s AND (id IN {sql.slots(in_conflict)} OR deleted_at IS NULL AND (
        status IN {sql.slots(LIVING)} OR id IN {sql.slots(seen)}
    )) ORDER BY id"""
    rows = sql.every(Character, present, viewer.campaign_id, *in_conflict, *LIVING, *seen)
    sql.follow_all(rows, "owner")
    for row in rows:
        row.campaign = viewer.campaign
    sheets = sheets_of(rows)
    option = session.ratings if session else viewer.campaign.rules.ratings
    return [
        _at_table(viewer, row, sheets[row.pk], option, hands.get(row.pk), parts.get(row.pk))
        for row in rows
    ]


def _at_table(
    viewer: Membership,
    row: Character,
    sheet: Sheet,
    ratings: str,
    hand: ShownHand | None,
    part: Participant | None,
) -> AtTable:
    return AtTable(
        id=row.pk,
        name=row.name,
        player=row.owner.name,
        mine=owns(viewer, row),
        controlled=controls(viewer, row),
        status=cast(Standing, row.status),
        sheet=sheet,
        cap=planner.cap(sheet),
        life_left=sheet.life.unchecked,
        boxes_left=sheet.usable_boxes,
        burden=row.burden,
        ratings=ratings_in_play(sheet.ratings, ratings),
        hand=hand,
        story=part.story_id if part else None,
        sitting_out=bool(part and part.sitting_out),
        contributed=part.contributed if part else 0,
        spent=part.spent if part else 0,
        colour=Colour(row.colour),
        emblem=Emblem(row.emblem),
        portrait=row.portrait,
    )
