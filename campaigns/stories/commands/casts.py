"""Who takes part in a story: its cast, latecomers, and those who sit out."""

from collections.abc import Sequence

from campaigns.core import access
from campaigns.core.act import command, record
from campaigns.core.control import on_behalf, require_control, require_in_play, require_no_contest
from campaigns.core.news import sheets_changed
from campaigns.models.campaign import Membership
from campaigns.models.event import Audience, Undo
from campaigns.models.story import Participant, Story
from campaigns.models.tracking import untracked
from campaigns.stories.commands.plans import plan, require_room_for
from campaigns.stories.queries.state import (
    arrives_with,
    may_frame,
    require_running,
    require_unfinished,
)
from characters.models import Character
from characters.queries.values import sheets_of
from heartbreaker.rules import notation
from heartbreaker.rules.budget import require_budget
from heartbreaker.rules.errors import Refusal, TooLarge
from heartbreaker.rules.ruleset import Ruleset
from heartbreaker.rules.wording import counted, listed

MAX_CAST = 100


@command
def join_story(*, actor: Membership, story: Story, character: Character) -> None:
    """Players put their own characters in a draft; a person as GM adds any latecomer."""
    if story.is_running and not story.by_computer:
        access.require_gm(actor, "add a latecomer")
    elif not may_frame(actor, story):
        require_control(actor, character, "put them in a story")
    require_unfinished(story)
    cast = list(story.participants.values_list("character", flat=True))
    if character.pk in cast:
        detail = f"{character.name} is already in “{story.title}”."
        raise Refusal("already_in_story", detail, rule="stories")
    if story.is_running:
        _require_room(len(cast) + 1)
        require_room_for(Character.objects.filter(pk__in=[*cast, character.pk]), story)
        _add_latecomer(story, character)
    else:
        recast(actor, story, [*cast, character.pk])
        text = f"{character.name} will take part in “{story.title}”."
        record("story.recast", text, data={"character": character.pk}, story=story)


@command
def sit_out(*, actor: Membership, story: Story, character: Character) -> None:
    part = _part(actor, story, character, "sit them out")
    if not part.in_play:
        raise Refusal("not_in_play", f"{character.name} is already out of play.", rule="stories")
    require_no_contest(character, "sit out")
    _set_sitting_out(actor, part, True, "story.sat_out", "sat out of")


@command
def return_to_story(*, actor: Membership, story: Story, character: Character) -> None:
    part = _part(actor, story, character, "bring them back")
    if not part.sitting_out:
        raise Refusal("not_sitting_out", f"{character.name} is not sitting out.", rule="stories")
    require_in_play(character)
    _set_sitting_out(actor, part, False, "story.returned", "returned to")


def recast(actor: Membership, story: Story, characters: Sequence[int]) -> None:
    """Makes these a draft's cast. The prep for anyone who leaves is kept, in case they return."""
    wanted = dict.fromkeys(characters)
    _require_room(len(wanted))
    story.participants.exclude(character__in=wanted).delete()
    staying = set(story.participants.values_list("character", flat=True))
    joining = [access.get(actor, Character, pk) for pk in wanted if pk not in staying]
    for character in joining:
        require_in_play(character)
        Participant.objects.create(story=story, character=character)
    sheets_changed.send(None, campaign=actor.campaign)
    story.refresh_from_db()


def enter(parts: list[Participant], ruleset: Ruleset) -> list[Character]:
    """Takes characters into play, and gives back those whose first story this is."""
    sheets = sheets_of(part.character for part in parts)
    newcomers = [part.character for part in parts if not part.character.first_sheet]
    for part in parts:
        character, sheet = part.character, sheets[part.character_id]
        require_in_play(character)
        _require_free(character, part.story_id)
        if not character.first_sheet:
            require_budget(sheet, ruleset)
            character.first_ruleset = ruleset.dump()
        part.sheet = notation.write_stored(sheet)
        part.save()
        character.first_sheet, character.life_grown = character.first_sheet or part.sheet, 0
        character.save()
    return newcomers


def tell_of_arrivals(story: Story, newcomers: list[Character]) -> None:
    for sheet in sheets_of(newcomers).values():
        if brought := arrives_with(sheet):
            text = f"{sheet.name} came to a first story with {listed(brought)}."
            data = {"name": sheet.name, "brought": list(brought)}
            record("prep.arrival", text, data=data, audience=Audience.GM, story=story)


def _add_latecomer(story: Story, character: Character) -> None:
    part = Participant.objects.create(story=story, character=character)
    newcomers = enter([part], story.rules)
    with untracked():  # Undo then only lapses the encounters, which keeps the GM's prep on them.
        plan(story, [part])
        story.encounters.filter(character=character).update(lapsed=True)
    plan(story, [part])
    story.pool += part.contributed
    story.save()
    text = f"{character.name} joined “{story.title}”, adding {counted(part.contributed, 'stone')}."
    data = {"character": character.pk, "stones": part.contributed}
    record("story.joined", text, data=data, undo=Undo.GM, characters=[character], story=story)
    tell_of_arrivals(story, newcomers)


def _require_free(character: Character, story: int) -> None:
    elsewhere = Story.objects.filter(status=Story.Status.RUNNING).exclude(pk=story)
    if running := elsewhere.filter(participants__character=character).first():
        detail = f"{character.name} is still in “{running.title}”: one running story at a time."
        raise Refusal("in_another_story", detail, rule="stories")


def _require_room(cast: int) -> None:
    if cast > MAX_CAST:
        raise TooLarge("too_many", f"A story holds at most {MAX_CAST} characters.")


def _part(actor: Membership, story: Story, character: Character, to: str) -> Participant:
    require_control(actor, character, to)
    require_running(story)
    if part := story.participants.select_related("character").filter(character=character).first():
        return part
    raise Refusal("not_in_story", f"{character.name} is not in “{story.title}”.", rule="stories")


def _set_sitting_out(actor: Membership, part: Participant, out: bool, kind: str, did: str) -> None:
    part.sitting_out = out
    part.save()
    text = f"{part.character.name} {did} “{part.story.title}”.{on_behalf(actor, part.character)}"
    data = {"character": part.character_id}
    record(kind, text, data=data, undo=Undo.GM, characters=[part.character], story=part.story)
