"""A story's plot, as stored or else as suggested, and what its campaign brings to it."""

from dataclasses import dataclass
from random import Random

from django.utils.crypto import salted_hmac

from campaigns.core.access import require_gm_of
from campaigns.core.queries.events import events
from campaigns.journal.queries import visible
from campaigns.models.campaign import Membership, Role
from campaigns.models.clock import Clock
from campaigns.models.journal import Entry, EntryKind
from campaigns.models.plot import Plot
from campaigns.models.story import Encounter, Scene, Story
from characters.models import Trait
from heartbreaker.rules.prep.choosing import tie_of
from heartbreaker.rules.prep.frames import Frame
from heartbreaker.rules.prep.kinds import StoryKind
from heartbreaker.rules.prep.plots import NOUNS, PARTS, Lore, PlotParts, Plotter
from heartbreaker.rules.prep.prompts import Slant, Subject
from heartbreaker.rules.prep.slots import mid_sentence
from heartbreaker.rules.sheet import Category
from heartbreaker.seed_data.stories import storybook

STORIES_REMEMBERED = 12
MOST_OFFERED = 12


@dataclass(frozen=True)
class PlotView:
    """`typed` names the parts that the GM chose; the others follow them.

    `villain_entry` and `place_entry` are in the journal. `villains` and `places` are on offer.
    """

    kind: StoryKind
    terrain: str
    place: str
    villain: str
    servants: str
    prize: str
    aim: str
    secret: str
    doom_1: str
    doom_2: str
    doom_3: str
    notes: str
    typed: list[str]
    fate: str
    villain_entry: int | None
    place_entry: int | None
    villains: list[str]
    places: list[str]


def plot_view(viewer: Membership, story: Story) -> PlotView:
    row, parts = plot_of(viewer, story)
    plotter = plotter_for(viewer, story)
    villain, place = (entry_for(viewer, row, part) for part in ("villain", "place"))
    return PlotView(
        **{name: getattr(parts, name) for name in PARTS},
        notes=row.notes,
        typed=sorted(parts.typed),
        fate=row.fate,
        villain_entry=villain.pk if villain else None,
        place_entry=place.pk if place else None,
        villains=plotter.offers(parts, "villain")[:MOST_OFFERED],
        places=plotter.offers(parts, "place")[:MOST_OFFERED],
    )


def plot_of(viewer: Membership, story: Story) -> tuple[Plot, PlotParts]:
    """The row is unsaved if the plot is only suggested."""
    require_gm_of(viewer, story, "see the plot")
    if row := Plot.objects.filter(story=story).first():
        told = {name: getattr(row, name) for name in PARTS} | {"kind": StoryKind(row.kind)}
        return row, PlotParts(**told, scheme=row.scheme, typed=frozenset(row.typed.split()))
    row, parts = Plot(story_id=story.pk), plotter_for(viewer, story).suggest()
    fill_in(row, parts)
    return row, parts


def steps_shown(story: Story) -> int:
    """How many steps of the doom the table can read."""
    doom = Clock.objects.filter(story=story, shown=True).first()
    return doom.filled if doom else 0


def fill_in(row: Plot, parts: PlotParts) -> None:
    for name in (*PARTS, "scheme"):
        setattr(row, name, getattr(parts, name))
    row.typed = " ".join(sorted(parts.typed))


def plotter_for(viewer: Membership, story: Story, chance: Random | None = None) -> Plotter:
    """Without `chance`, a story has the same suggestions for as long as it has the same frame."""
    frame = Frame(story.title, story.setting, story.premise)
    chance = chance or Random(seed_for(story, frame))
    return Plotter(frame, _lore(viewer, story), storybook(), chance)


def seed_for(story: Story, frame: Frame) -> str:
    """The frame alone is public, and would suggest the GM's plot to anyone who copied it."""
    return salted_hmac("plot", f"{story.pk} {frame.text}", algorithm="sha256").hexdigest()


def entry_for(viewer: Membership, row: Plot, part: str) -> Entry | None:
    """The journal's entry for the villain or the place: the one linked, or else by its name."""
    entries, name = visible.entries(viewer), getattr(row, part)
    linked = entries.filter(pk=getattr(row, f"{part}_entry_id") or 0)
    return linked.first() or entries.filter(name__in=spellings(name)).first()


def spellings(name: str) -> set[str]:
    return {name, mid_sentence(name), name[:1].upper() + name[1:]}


def used_lately(story: Story) -> dict[str, int]:
    """How many stories ago the campaign used each scene, angle, scheme and name."""
    drafted = Story.objects.filter(campaign=story.campaign_id, plot__isnull=False)
    others = drafted.exclude(pk=story.pk).order_by("-pk")[:STORIES_REMEMBERED]
    ago = {pk: number for number, pk in enumerate(others.values_list("pk", flat=True), 1)}
    rows = [
        *Scene.objects.filter(story__in=ago).values_list("story", "prompt"),
        *Encounter.objects.filter(story__in=ago, lapsed=False).values_list("story", "prompt"),
        *Plot.objects.filter(story__in=ago).values_list("story", "scheme", *NOUNS),
    ]
    rows.sort(key=lambda row: row[0])
    return {mid_sentence(key): ago[pk] for pk, *keys in rows for key in keys}


def escaped_villains(viewer: Membership, story: Story) -> list[str]:
    fates = {mid_sentence(villain): fate for villain, fate in _fates(_reader(viewer), story)}
    return [villain for villain in reversed(fates) if fates[villain] == Plot.Fate.ESCAPED]


def _reader(viewer: Membership) -> Membership:
    # The computer tells the table what it drafts, so it starts from what the table knows.
    # A person's plot is read by every GM, so it starts from what they all know.
    return Membership.stand_in(viewer.campaign, Role.PLAYER if viewer.is_stand_in else Role.GM)


def _fates(viewer: Membership, story: Story) -> list[tuple[str, str]]:
    """Of the other stories' villains. Players know a GM's by the name that its ending gave."""
    plots = Plot.objects.filter(story__campaign=story.campaign_id).exclude(story=story)
    plots = plots if viewer.is_gm else plots.filter(story__gm=Story.Gm.COMPUTER)
    fates = {pk: told for pk, *told in plots.values_list("story", "villain", "fate")}
    if not viewer.is_gm:
        endings = events(viewer).filter(story__in=story.campaign.stories.all(), kind="story.ended")
        for pk, data in endings.filter(data__has_key="villain").values_list("story", "data"):
            fates[pk] = [data["villain"], data.get("fate")]
    return [(str(villain), str(fate)) for _, (villain, fate) in sorted(fates.items())]


def _lore(viewer: Membership, story: Story) -> Lore:
    ties = Trait.objects.filter(character__parts__story=story, category=Category.CONNECTIONS)
    subjects = [
        Subject("", Category.CONNECTIONS, name)
        for name in ties.order_by("pk").values_list("name", flat=True)
    ]
    journal = list(visible.entries(_reader(viewer)).values_list("kind", "name"))
    return Lore(
        party=list(story.participants.values_list("character__name", flat=True)),
        enemies=[tie_of(subject) for subject in subjects if subject.slant is Slant.ENEMY],
        escaped=escaped_villains(viewer, story),
        people=[name for kind, name in journal if kind == EntryKind.PERSON],
        places=[name for kind, name in journal if kind == EntryKind.PLACE],
        used=used_lately(story),
    )
