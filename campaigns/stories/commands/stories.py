"""Framing a story, and starting it."""

from collections.abc import Sequence

from django.utils import timezone

from campaigns.core.access import require_gm_of, require_player
from campaigns.core.act import command, record
from campaigns.core.commands.handing_back import rewrite
from campaigns.models.campaign import Membership
from campaigns.models.event import Undo
from campaigns.models.story import Story
from campaigns.stories.commands.casts import enter, recast, tell_of_arrivals
from campaigns.stories.commands.plans import follow_sheets
from campaigns.stories.queries.state import require_draft, require_framer
from heartbreaker.rules.editing import Editing, Seen
from heartbreaker.rules.errors import Refusal
from heartbreaker.rules.text import one_line, prose
from heartbreaker.rules.wording import counted, listed


@command
def frame_story(
    *,
    actor: Membership,
    title: str,
    setting: str = "",
    premise: str = "",
    characters: Sequence[int] = (),
) -> Story:
    require_player(actor, "frame a story")
    story = Story(campaign=actor.campaign, framed_by=actor)
    _write(story, title, setting, premise)
    recast(actor, story, characters)
    record("story.framed", f"{actor.name} framed the story “{story.title}”.", story=story)
    return story


@command
def reframe_story(
    *,
    actor: Membership,
    story: Story,
    title: str | None = None,
    setting: str | None = None,
    premise: str | None = None,
    characters: Sequence[int] | None = None,
    seen: Seen = None,
    settle: str = "",
) -> None:
    """What is None stays as it is. Only a draft's cast is chosen this way."""
    require_framer(actor, story)
    with Editing(seen, settle) as edit:
        title = edit.line("title", title, story.title)
        setting = edit.text("setting", setting, story.setting)
        premise = edit.text("premise", premise, story.premise)
    was = [story.title, story.setting, story.premise]
    rewrite(actor, story, was, [title, setting, premise], story.framed_by_id)
    _write(story, title, setting, premise)
    changed = was != [story.title, story.setting, story.premise]
    if characters is not None:
        require_draft(story)
        cast = list(story.participants.values_list("character", flat=True))
        recast(actor, story, chosen := edit.members("characters", characters, cast))
        changed |= set(chosen) != set(cast)
    if changed:
        record("story.reframed", f"{actor.name} changed the frame of “{story.title}”.", story=story)


@command
def start_story(*, actor: Membership, story: Story) -> None:
    """Fixes the encounters, the pool and the options. The dead and retired have dropped out."""
    require_gm_of(actor, story, "start a story")
    require_draft(story)
    follow_sheets(actor.campaign)
    story.refresh_from_db()
    cast = [part for part in story.participants.select_related("character") if part.in_play]
    if not cast:
        detail = "A story needs at least one living character. Add one to its cast."
        raise Refusal("empty_cast", detail, rule="stories")
    story.participants.exclude(pk__in=[part.pk for part in cast]).delete()
    newcomers = enter(cast, actor.campaign.rules)
    story.status, story.started_at = Story.Status.RUNNING, timezone.now()
    story.ruleset = actor.campaign.rules.dump()
    story.save()
    characters = [part.character for part in cast]
    names = listed(character.name for character in characters)
    tale = f"“{story.title}” began, with {names}."
    text = f"{tale} The pool holds {counted(story.pool, 'stone')}."
    data = {"title": story.title, "pool": story.pool, "tale": tale}
    record("story.started", text, data=data, undo=Undo.GM, characters=characters, story=story)
    tell_of_arrivals(story, newcomers)


def _write(story: Story, title: str | None, setting: str | None, premise: str | None) -> None:
    story.title = story.title if title is None else one_line(title, "title")
    story.setting = story.setting if setting is None else prose(setting, "setting")
    story.premise = story.premise if premise is None else prose(premise, "premise")
    story.save()
