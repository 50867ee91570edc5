"""What is still open, as far as the whole table knows."""

from collections.abc import Iterator

from campaigns.chronicle.queries.cards import close_of
from campaigns.chronicle.queries.clashes import Fought, person
from campaigns.chronicle.telling.recap import clipped
from campaigns.chronicle.telling.voice import Voice, plain
from campaigns.models.campaign import Membership
from campaigns.models.plot import Plot
from campaigns.models.story import Story
from characters.models import Character
from heartbreaker.text import markdown

MOST_STORIES = 2
MOST_QUOTED = 24


def loose_ends(
    viewer: Membership, voice: Voice, cast: dict[int, Character], played: list[Fought]
) -> list[str]:
    stories = viewer.campaign.stories
    ends = []
    waiting = [row for row in cast.values() if row.status == Character.Status.AT_DEATHS_DOOR]
    if waiting:
        ends.append(plain(voice.say("open.door", names=voice.names(*map(person, waiting)))))
    running = stories.filter(status=Story.Status.RUNNING).order_by("-started_at")[:MOST_STORIES]
    ends += [text for story in running for text in _unfinished(voice, story)]
    if running:
        return ends
    if ended := stories.filter(status=Story.Status.ENDED).order_by("ended_at").last():
        ends += _at_large(voice, ended, played)
    if framed := stories.filter(status=Story.Status.DRAFT).order_by("pk").last():
        premise = clipped(framed.premise, MOST_QUOTED)
        ends.append(plain(voice.say("open.next", story=framed.title, premise=premise)))
    return ends or [plain(voice.say("open.nothing"))]


def _unfinished(voice: Voice, story: Story) -> Iterator[str]:
    """The villain is named only once shown as a foe. Until then they may pass for a friend."""
    shown = list(story.scenes.filter(revealed=True))
    villain = Plot.objects.filter(story=story).values_list("villain", flat=True).first() or ""
    villain = villain if villain.casefold() in {scene.foe.casefold() for scene in shown} else ""
    yield plain(voice.say("open.story", story=story.title, villain=villain))
    unplayed = story.scenes.filter(revealed=True, conflicts=None).exclude(stakes="")
    if shown and unplayed.filter(pk=shown[-1].pk).exists():
        stakes = clipped(markdown.plain(shown[-1].stakes), MOST_QUOTED)
        yield plain(voice.say("open.stakes", stakes=stakes))
    elif story.premise and not villain:
        yield plain(voice.say("open.premise", premise=clipped(story.premise, MOST_QUOTED)))


def _at_large(voice: Voice, story: Story, played: list[Fought]) -> Iterator[str]:
    if ending := story.events.filter(kind="story.ended", undone=False).last():
        close = close_of(ending, played)
        if close.fate == Plot.Fate.ESCAPED:
            yield plain(voice.say("open.escaped", villain=close.villain))
        elif close.key == "end.lost" and close.last and close.last.foe:
            yield plain(voice.say("open.unbeaten", foe=close.last.foe))
