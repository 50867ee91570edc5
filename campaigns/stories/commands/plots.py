"""Typing over a story's plot, rolling it again, and putting its villain or place in the journal."""

from collections.abc import Collection
from dataclasses import replace
from random import Random

from campaigns.core.act import command
from campaigns.core.commands.handing_back import rewrite
from campaigns.journal.commands.entries import write_entry
from campaigns.models.campaign import Membership
from campaigns.models.journal import Entry, EntryKind, Secrecy
from campaigns.models.plot import Plot
from campaigns.models.story import Story
from campaigns.stories.commands.encounters import record_prep
from campaigns.stories.commands.wording import follow_plot
from campaigns.stories.queries.plots import entry_for, fill_in, plot_of, plotter_for, steps_shown
from campaigns.stories.queries.removals import removals, removed_by
from heartbreaker.rules.editing import Editing, Seen
from heartbreaker.rules.errors import Invalid
from heartbreaker.rules.prep.kinds import StoryKind
from heartbreaker.rules.prep.plots import DOOM, NOUNS, ROLLED, SCHEMED, PlotParts
from heartbreaker.rules.prep.slots import quotation
from heartbreaker.rules.text import MAX_NAME
from heartbreaker.rules.wording import listed
from heartbreaker.seed_data.stories import storybook

MAX_PART = 2000
ENTRIES = {"villain": EntryKind.PERSON, "place": EntryKind.PLACE}


@command
def edit_plot(
    *,
    actor: Membership,
    story: Story,
    kind: str | None = None,
    terrain: str | None = None,
    place: str | None = None,
    villain: str | None = None,
    servants: str | None = None,
    prize: str | None = None,
    aim: str | None = None,
    secret: str | None = None,
    doom_1: str | None = None,
    doom_2: str | None = None,
    doom_3: str | None = None,
    notes: str | None = None,
    seen: Seen = None,
    settle: str = "",
) -> None:
    """What is None stays or follows the rest, and a part that is empty is suggested again."""
    row, parts = plot_of(actor, story)
    _require_one_of("kind", kind, list(StoryKind))
    _require_one_of("terrain", terrain, list(storybook().terrains))
    sent = {"kind": kind, "terrain": terrain, "place": place, "villain": villain}
    sent |= {"servants": servants, "prize": prize, "aim": aim, "secret": secret}
    sent |= {"doom_1": doom_1, "doom_2": doom_2, "doom_3": doom_3}
    was = [row.notes, *(getattr(parts, name) for name in (*NOUNS, *SCHEMED))]
    with Editing(seen, settle) as edit:
        row.notes = edit.text("notes", notes, row.notes)
        typed = {
            name: merged(name, text, getattr(parts, name), most=most, required=False)
            for name, text in sent.items()
            if text is not None
            for merged in [edit.text if name in SCHEMED else edit.line]
            for most in [MAX_NAME if name in NOUNS else MAX_PART]
        }
    by_hand = [name for name, text in typed.items() if text != getattr(parts, name)]
    for step in DOOM[: steps_shown(story)]:
        if step in by_hand and not typed[step]:  # A suggestion might name the villain.
            detail = "The table can read this step, so give it words of your own."
            raise Invalid("required", detail, field=step)
    _store(actor, story, row, plotter_for(actor, story).revise(parts, typed), by_hand)
    now = [typed.get(name, getattr(parts, name)) for name in (*NOUNS, *SCHEMED)]
    rewrite(actor, row, was, [row.notes, *now])
    record_prep(actor, story, f"revised the plot of “{story.title}”")


@command
def roll_plot(
    *, actor: Membership, story: Story, part: str | None = None, seed: int | None = None
) -> list[str]:
    """One part, even if it was typed. Without `part`, all that was not typed, from the frame.

    Gives the typed words that it replaced, which the GM's log keeps.
    """
    row, parts = plot_of(actor, story)
    _require_one_of("part", part, list(ROLLED))
    plotter = plotter_for(actor, story, Random(seed))
    rolled = plotter.roll(parts, part) if part else plotter.roll_all(parts)
    _store(actor, story, row, rolled)
    typed = [name for name in (*NOUNS, *SCHEMED) if name in parts.typed]
    lost = [was for name in typed if (was := getattr(parts, name)) != getattr(row, name)]
    did = f"rolled the plot of “{story.title}” again"
    over = listed(f"“{words}”" for words in lost)
    record_prep(actor, story, f"{did}, in place of {over}" if lost else did)
    return lost


@command
def enter_in_journal(*, actor: Membership, story: Story, part: str) -> Entry:
    """The villain or the place. A new entry is the GM's alone, as the plot is."""
    row, _ = plot_of(actor, story)
    if part not in ENTRIES:
        raise Invalid("bad_part", "The villain and the place can be entries.", field="part")
    name = getattr(row, part)
    entry = entry_for(actor, row, part) or write_entry(
        actor=actor, name=name[:1].upper() + name[1:], kind=ENTRIES[part], secrecy=Secrecy.GM
    )
    setattr(row, f"{part}_entry", entry)
    row.save()
    return entry


def _store(
    actor: Membership, story: Story, row: Plot, parts: PlotParts, by_hand: Collection[str] = ()
) -> None:
    """A step of the doom that is on the table's screens changes only `by_hand`."""
    shown = set(DOOM[: steps_shown(story)])
    if shown.intersection(by_hand):
        record_prep(actor, story, "reworded a step of the doom", seen=True)
    for step in shown.difference(by_hand):
        parts = replace(parts, **{step: getattr(row, step)})
    reworded = sorted({row.aim, row.secret} - {parts.aim, parts.secret, ""})
    renamed = [part for part in ENTRIES if getattr(row, part) != getattr(parts, part)]
    if renamed and story.by_computer:  # Its sequel would tell the table the GM's new names.
        row.fate = Plot.Fate.UNKNOWN
    was = replace(parts, **{name: getattr(row, name) for name in NOUNS})
    fill_in(row, parts)
    for part in renamed:
        setattr(row, f"{part}_entry", None)
        setattr(row, f"{part}_entry", entry_for(actor, row, part))
    row.save()
    follow_plot(actor, story, was=was)
    if reworded:
        _keep_untold(actor, story, reworded)


def _keep_untold(actor: Membership, story: Story, reworded: Collection[str]) -> None:
    """The chronicle keeps back a clue that quotes the plot, so the GM's log notes what it said."""
    clues = [scene.clue for scene in story.scenes.all()]
    clues += [removed_by(line).words["clue"] for line in removals(actor, story)]
    for words in reworded:
        if any(map(quotation(words).search, clues)):
            did = "reworded a part of the plot that a clue still quotes"
            record_prep(actor, story, did).data["quoted"] = words


def _require_one_of(field: str, value: str | None, allowed: list[str]) -> None:
    if value and value not in allowed:
        raise Invalid(f"bad_{field}", f"The {field} is one of: {', '.join(allowed)}.", field=field)
