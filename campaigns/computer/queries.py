"""A computer's story as its players may know it. Nothing here reads what is sealed."""

from dataclasses import dataclass
from itertools import groupby
from random import Random

from campaigns.chronicle.telling.facts import carried
from campaigns.core.control import characters_in
from campaigns.feed.queries.messages import fiction
from campaigns.models.campaign import Membership
from campaigns.models.conflict import Conflict, Contest
from campaigns.models.plot import Plot
from campaigns.models.story import Story
from characters.models import Character, Trait
from heartbreaker.rules.computer_gm import Course
from heartbreaker.rules.conflict import Result
from heartbreaker.rules.errors import Forbidden, Refusal
from heartbreaker.rules.prep.drafting import Beat
from heartbreaker.rules.prep.slots import mid_sentence
from heartbreaker.rules.sheet import Category
from heartbreaker.rules.wording import short_names
from heartbreaker.seed_data import computer as seeds
from heartbreaker.seed_data.computer import RolledFrame

FRAMES_OFFERED = 3


@dataclass(frozen=True)
class Answer:
    """`answer` is "yes", "no", "yes, and" or "no, and"."""

    answer: str
    die: int


@dataclass(frozen=True)
class Interval:
    """Where a story stands. `told` is what came of its last scene, or its ending."""

    story: Story
    in_cast: bool
    playing: bool
    over_next: bool
    told: list[str]


def require_computers(story: Story) -> None:
    if not story.by_computer:
        detail = f"The GM of “{story.title}” is a person, not the computer."
        raise Refusal("not_computers", detail, rule="computer")


def require_in_cast(actor: Membership, story: Story, to: str) -> None:
    if not _in_cast(actor, story):
        raise Forbidden("not_in_cast", f"Only those who take part can {to}.", rule="computer")
    require_computers(story)


def is_rolling(story: Story) -> bool:
    return Contest.objects.filter(conflict__story=story, resolved=False, standing=False).exists()


def course_of(story: Story) -> Course:
    over = Contest.objects.filter(conflict__story=story, conflict__status=Conflict.Status.CLOSED)
    sides = list(over.order_by("conflict").values_list("conflict", "result", "life_lost"))
    scenes = (list(group) for _, group in groupby(sides, lambda side: side[0]))
    lives = Trait.objects.filter(character__parts__story=story, category=Category.LIFE)
    left = {
        row.character.name: row.boxes - row.checked for row in lives.select_related("character")
    }
    short = short_names(left)
    return Course(
        won=[carried(Result(result) for _, result, _ in scene) for scene in scenes],
        dead=[short[name] for name, boxes in left.items() if boxes == 0],
        failing=[short[name] for name, boxes in left.items() if boxes == 1],
        life_lost=sum(lost for _, _, lost in sides),
    )


def latest_story(viewer: Membership) -> Story | None:
    """The campaign's latest, if it is the computer's."""
    story = viewer.campaign.stories.order_by("pk").last()
    return story if story and story.by_computer else None


def interval(viewer: Membership, story: Story) -> Interval:
    playing = is_rolling(story)
    parts = story.participants.select_related("character")
    nobody = not any(part.in_play and part.character.in_play for part in parts)
    lines = story.events.filter(campaign=story.campaign_id, kind="message.narration", undone=False)
    last = None if playing else lines.filter(data__has_key="closes").order_by("seq").last()
    told = fiction(viewer).filter(seq=last.seq).values_list("text", flat=True) if last else []
    over_next = nobody or story.conflicts.filter(scene__beat=Beat.CLIMAX).exists()
    return Interval(story, _in_cast(viewer, story), playing, over_next, list(told))


def free_characters(viewer: Membership) -> list[Character]:
    """The viewer's own come first."""
    living = characters_in(viewer).filter(status=Character.Status.ALIVE)
    free = living.exclude(parts__story__status=Story.Status.RUNNING).select_related("owner")
    return sorted(free, key=lambda each: each.owner_id != viewer.pk)


def frames_on_offer(viewer: Membership | None, chance: Random) -> list[RolledFrame]:
    """Where the computer's last story is over, its sequel is the first."""
    played = set(viewer.campaign.stories.values_list("title", flat=True)) if viewer else set()
    shuffled = chance.sample(seeds.frames(), len(seeds.frames()))
    fresh = sorted(shuffled, key=lambda frame: frame.title in played)
    if viewer and (sequel := sequel_to(latest_story(viewer))):
        fresh.insert(0, sequel)
    return fresh[:FRAMES_OFFERED]


def sequel_to(story: Story | None) -> RolledFrame | None:
    """It names the villain, who is secret again if the ending is undone."""
    fated = Plot.objects.filter(story=story).exclude(fate="")
    if not (story and story.ended_at and (plot := fated.first())):
        return None
    names = {"villain": mid_sentence(plot.villain), "place": mid_sentence(plot.place)}
    return seeds.sequel(plot.fate, Random(story.pk), **names)


def _in_cast(viewer: Membership, story: Story) -> bool:
    """The campaign's GM may act for any player, as ever."""
    own = story.participants.filter(character__owner=viewer.pk)
    return viewer.hosts or (viewer.plays and own.exists())
