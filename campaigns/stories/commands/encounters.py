"""The GM's prep on a required encounter, and marking it played."""

from collections.abc import Iterable

from campaigns.core.access import require_gm_of
from campaigns.core.act import command, record
from campaigns.core.commands.handing_back import rewrite
from campaigns.models.campaign import Membership
from campaigns.models.event import Audience, Event, Undo
from campaigns.models.story import Encounter, Scene, Story
from campaigns.stories.queries.state import require_running
from heartbreaker.rules.editing import Editing, Seen
from heartbreaker.rules.errors import Invalid, Refusal

MAX_PLANNED = 1000


@command
def prepare_encounter(
    *,
    actor: Membership,
    encounter: Encounter,
    title: str | None = None,
    notes: str | None = None,
    stones: int | None = None,
    clear_stones: bool = False,
    seen: Seen = None,
    settle: str = "",
) -> None:
    """What is None stays as it is. What changes is now the GM's own, and no draft touches it."""
    require_gm_of(actor, encounter.story, "prepare an encounter")
    restaked = stones is not None or clear_stones
    with Editing(seen, settle) as edit:
        title = edit.line("title", title, encounter.title, required=False)
        notes = edit.text("notes", notes, encounter.notes)
        stones = edit.value("stones", stones, encounter.stones, clear=clear_stones)
    if (title, notes) != (encounter.title, encounter.notes):
        rewrite(actor, encounter, [encounter.title, encounter.notes], [title, notes])
        encounter.title, encounter.notes, encounter.drafted_text = title, notes, False
        encounter.prompt = encounter.prompt if title or notes else ""
    if restaked:
        encounter.stones = None if stones is None else valid_stones(stones)
        encounter.drafted_stones = False
    encounter.save()
    record_prep(actor, encounter.story, f"prepared {named(encounter)}", seen=encounter.revealed)


@command
def reveal_encounter(*, actor: Membership, encounter: Encounter, revealed: bool = True) -> None:
    require_gm_of(actor, encounter.story, "reveal prep")
    encounter.revealed = revealed
    encounter.drafted_text = encounter.drafted_stones = False
    encounter.save()
    kind, did = ("encounter.revealed", "revealed") if revealed else ("encounter.hidden", "hid")
    text = f"{actor.name} {did} the prep for {named(encounter)}."
    record(kind, text, data={"encounter": encounter.pk}, story=encounter.story)


@command
def mark_encounter(*, actor: Membership, encounter: Encounter, played: bool = True) -> None:
    require_gm_of(actor, encounter.story, "mark an encounter played")
    require_running(encounter.story)
    state = "played" if played else "unplayed"
    if encounter.played == played:
        raise Refusal(f"already_{state}", f"That encounter is already {state}.", rule="stories")
    encounter.played = played
    encounter.save()
    text, data = f"{actor.name} marked {named(encounter)} as {state}.", {"encounter": encounter.pk}
    record(f"encounter.{state}", text, data=data, undo=Undo.GM, story=encounter.story)


def record_prep(
    actor: Membership, story: Story, did: str, *, seen: bool = False, about: Scene | None = None
) -> Event:
    """A change to what the table has `seen` must reach its pages too."""
    audience = Audience.TABLE if seen else Audience.GM
    return record(
        "prep.changed", f"{actor.name} {did}.", audience=audience, story=story, about=about
    )


def keep_lapsed_prep(lapsed: Iterable[Encounter]) -> None:
    """No page shows a lapsed encounter, and a player's edit can lapse one."""
    for row in lapsed:
        if not row.drafted_text and (words := f"{row.title}\n{row.notes}".strip()):
            text = f"{named(row)} is no longer required. Its prep said: {words}"
            data = {"encounter": row.pk}
            record("prep.changed", text, data=data, audience=Audience.GM, story=row.story)


def valid_stones(stones: int) -> int:
    """A plan may pass the pool or a cap, and is warned: only spending is refused."""
    if not 0 <= stones <= MAX_PLANNED:
        detail = f"Plan from 0 to {MAX_PLANNED:,} stones."
        raise Invalid("bad_stones", detail, field="stones")
    return stones


def named(encounter: Encounter) -> str:
    return f"{encounter.character.name}’s encounter with “{encounter.name}”"
