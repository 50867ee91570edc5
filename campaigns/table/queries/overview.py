"""The whole table in a fixed number of queries: what every table screen is drawn from."""

from dataclasses import dataclass

from campaigns.models.campaign import Invitation, Membership
from campaigns.models.conflict import Conflict, Contest
from campaigns.table.queries.conflicts import ShownConflict, ShownSide, conflicts
from campaigns.table.queries.party import AtTable, party
from campaigns.table.queries.running import RunningStory, running_stories
from campaigns.table.queries.sessions import ShownSession, open_evening, sessions
from heartbreaker import sql


@dataclass(frozen=True)
class Table:
    """`conflicts` are open. `last` is the one that closed most recently in this session."""

    paused: bool
    typed_dice: bool
    session: ShownSession | None
    stories: list[RunningStory]
    characters: list[AtTable]
    conflicts: list[ShownConflict]
    last: ShownConflict | None

    @property
    def unresolved(self) -> dict[int, tuple[ShownConflict, ShownSide]]:
        """By character."""
        sides = ((conflict, side) for conflict in self.conflicts for side in conflict.against)
        return {side.character: (conflict, side) for conflict, side in sides if not side.resolved}

    @property
    def free(self) -> list[AtTable]:
        """Those whom the GM could name in a new conflict."""
        busy = self.unresolved
        able = (each for each in self.characters if each.alive and each.story)
        return [each for each in able if not each.sitting_out and each.id not in busy]

    @property
    def casters(self) -> list[AtTable]:
        """Those whose stones and dice this viewer may cast."""
        return [each for each in self.characters if each.controlled and each.can_cast]


def table(viewer: Membership, *, scenes: bool = True) -> Table:
    """The `scenes` left to play are the costliest part, and only the GM's screen needs them."""
    evening = open_evening(viewer)
    session = sessions([evening])[0] if evening else None
    rows = _on_show(session.id) if session else []
    sides = sql.children(Contest, "conflict_id", rows).values()
    characters = party(viewer, session, {side.character_id for each in sides for side in each})
    shown = conflicts(viewer, rows, {each.id: each.sheet for each in characters})
    return Table(
        paused=viewer.campaign.paused,
        typed_dice=(session.dice if session else viewer.campaign.rules.dice) == "typed",
        session=session,
        stories=running_stories(viewer, characters, scenes=scenes),
        characters=characters,
        conflicts=[each for each in shown if each.status == Conflict.Status.OPEN.value],
        last=next((each for each in shown if each.status != Conflict.Status.OPEN.value), None),
    )


def tv_code(viewer: Membership) -> str | None:
    """The code in the link to the read-only view, for the GM, if there is one."""
    links = Invitation.objects.filter(campaign=viewer.campaign_id, kind=Invitation.Kind.TABLE)
    return links.values_list("code", flat=True).first() if viewer.is_gm else None


def _on_show(session: int) -> list[Conflict]:
    where = """session_id = %s AND (status = %s OR id = (
        SELECT id FROM campaigns_conflict WHERE session_id = %s AND status != %s
        ORDER BY closed_at DESC, id DESC LIMIT 1
    )) ORDER BY id"""
    return sql.every(Conflict, where, *(session, Conflict.Status.OPEN) * 2)
