"""Setting clocks. A tick names the step to go to, so that two taps never tick twice."""

from campaigns.clocks.queries import doom_of, omens_of
from campaigns.core.access import require_gm, require_gm_of
from campaigns.core.act import command, record
from campaigns.models.campaign import Membership
from campaigns.models.clock import Clock
from campaigns.models.event import FOLLOWING, Audience, Undo
from campaigns.models.story import Story
from campaigns.models.tracking import untracked
from heartbreaker.rules.editing import Editing, Seen
from heartbreaker.rules.errors import Invalid, Refusal, TooLarge
from heartbreaker.rules.text import one_line

MAX_CLOCKS = 20
SIZES = range(2, 13)


@command
def add_clock(*, actor: Membership, name: str, size: int = 4, shown: bool = False) -> Clock:
    require_gm(actor, "add a clock")
    if actor.campaign.clocks.filter(story=None).count() >= MAX_CLOCKS:
        raise TooLarge("too_many", f"A campaign has at most {MAX_CLOCKS} clocks.")
    if size not in SIZES:
        detail = f"A clock has from {SIZES[0]} to {SIZES[-1]} steps."
        raise Invalid("out_of_range", detail, field="size")
    clock = actor.campaign.clocks.create(name=one_line(name, "name"), size=size, shown=shown)
    _say(clock, "clock.added", f"A clock of {size} steps was set: “{clock.name}”.")
    return clock


@command
def change_clock(
    *,
    actor: Membership,
    clock: Clock,
    filled: int | None = None,
    shown: bool | None = None,
    name: str | None = None,
    seen: Seen = None,
    settle: str = "",
) -> None:
    _require_keeper(actor, clock, "change a clock")
    with Editing(seen, settle) as edit:
        name = edit.line("name", name, clock.name)
    with untracked():
        if name != clock.name:
            clock.name = name
            _say(clock, "clock.renamed", f"A clock is now called “{name}”.")
        if shown is not None and shown != clock.shown:
            clock.shown = shown
            if shown:
                _say(clock, "clock.shown", f"The table can see the clock “{clock.name}”.")
            else:
                _say(clock, "clock.hidden", f"The table can no longer see “{clock.name}”.")
        clock.save()
    if filled is not None:
        _tick(clock, filled)


@command
def change_doom(
    *, actor: Membership, story: Story, filled: int | None = None, shown: bool | None = None
) -> None:
    require_gm_of(actor, story, "tick the doom")
    if not story.is_running:
        raise Refusal("not_running", "The doom ticks only while its story is running.")
    change_clock(actor=actor, clock=_stored_doom(story), filled=filled, shown=shown)


def advance_doom(story: Story) -> Clock:
    """One step on, in the table's sight, as part of another command's act and undone with it."""
    doom = _stored_doom(story)
    doom.shown = True
    _tick(doom, min(doom.filled + 1, doom.size))
    return doom


@command
def remove_clock(*, actor: Membership, clock: Clock) -> None:
    _require_keeper(actor, clock, "remove a clock")
    # Its lines go with it, unless the table saw it tick, which is part of the chronicle.
    ticks = actor.campaign.events.filter(FOLLOWING, about="clock", data__clock=clock.pk)
    seen = ticks.filter(kind="clock.ticked", audience=Audience.TABLE, undone=False).exists()
    text, data = f"The clock “{clock.name}” was put away.", {"name": clock.name}
    about = None if seen else clock
    record("clock.removed", text, data=data, audience=_audience(clock), about=about)
    clock.delete()


def _require_keeper(actor: Membership, clock: Clock, to: str) -> None:
    if clock.story:
        require_gm_of(actor, clock.story, to)
    require_gm(actor, to)


def _stored_doom(story: Story) -> Clock:
    with untracked():
        (doom := doom_of(story)).save()
    return doom


def _tick(clock: Clock, filled: int) -> None:
    if not 0 <= filled <= clock.size:
        detail = f"This clock goes from 0 to {clock.size}."
        raise Invalid("out_of_range", detail, field="filled")
    was, clock.filled = clock.filled, filled
    clock.save()
    if filled > was:
        omen = "".join(omens_of(clock)[filled - 1 : filled])
        _say(clock, "clock.ticked", f"{_tick_told(clock)} {omen}".strip(), Undo.GM, omen=omen)
    elif filled < was:
        _say(
            clock, "clock.eased", f"“{clock.name}” went back to {filled} of {clock.size}.", Undo.GM
        )


def _tick_told(clock: Clock) -> str:
    full = clock.filled == clock.size
    if clock.story_id:
        return "The doom has come." if full else "The doom draws nearer."
    if full:
        return f"Time has run out: “{clock.name}”."
    return f"“{clock.name}” ticked to {clock.filled} of {clock.size}."


def _say(clock: Clock, kind: str, text: str, undo: Undo = Undo.NOBODY, **facts: str) -> None:
    data = {"name": clock.name, "filled": clock.filled, "size": clock.size, **facts}
    audience = _audience(clock)
    record(kind, text, data=data, audience=audience, undo=undo, story=clock.story, about=clock)


def _audience(clock: Clock) -> Audience:
    """What happens to a hidden clock stays hidden when it is shown."""
    return Audience.TABLE if clock.shown else Audience.GM
