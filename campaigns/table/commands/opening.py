"""The GM opens a conflict, and spends stones in it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from campaigns.core import access
from campaigns.core.access import require_unpaused
from campaigns.core.act import command
from campaigns.core.control import open_contest, require_in_play
from campaigns.models.campaign import Membership
from campaigns.models.conflict import Conflict, Contest, EncounterLink, RolledDie
from campaigns.models.story import Encounter, Scene, Story
from campaigns.stories.queries.plans import chosen_encounters
from campaigns.stories.queries.state import require_running
from campaigns.table.commands import steps
from campaigns.table.commands.sessions import evening, seat
from characters.models import Character
from heartbreaker.rules.conflict import Roll, Side
from heartbreaker.rules.errors import Invalid, Missing
from heartbreaker.rules.text import MAX_LINE, one_line
from heartbreaker.rules.wording import counted, listed


@dataclass(frozen=True)
class Opposition:
    """Stones to spend against one character. `dice` are their faces, when typed in."""

    character: int
    stones: int = 0
    dice: list[int] = field(default_factory=list)


@command
def open_conflict(
    *,
    actor: Membership,
    story: Story,
    against: Sequence[Opposition],
    encounters: Sequence[int] = (),
    scene: int | None = None,
    title: str = "",
    stakes: str = "",
    foe: str = "",
) -> Conflict:
    access.require_gm_of(actor, story, "open a conflict")
    conflict = Conflict(story=story, title=one_line(title, "title", required=False))
    conflict.foe = one_line(foe, "foe", required=False)
    conflict.stakes = one_line(stakes, "stakes", most=MAX_LINE, required=False)
    characters, linked = _named(actor, story, against), chosen_encounters(story, encounters)
    require_unpaused(actor)
    conflict.scene, conflict.session = _scene(story, scene, linked), evening(actor)
    conflict.save()
    EncounterLink.objects.bulk_create(EncounterLink(conflict=conflict, encounter=e) for e in linked)
    for character in characters:
        seat(conflict.session, character)
    _announce(conflict, characters, linked)
    for character, opposition in zip(characters, against, strict=True):
        _spend(conflict, Contest.objects.create(conflict=conflict, character=character), opposition)
    return conflict


@command
def spend_stones(*, actor: Membership, conflict: Conflict, against: Opposition) -> None:
    access.require_gm_of(actor, conflict.story, "spend stones")
    if against.stones < 1:
        raise Invalid("bad_stones", "Spend at least 1 stone.", field="stones")
    require_unpaused(actor)
    _spend(conflict, steps.contest_in(conflict, actor, against.character), against)


def _named(actor: Membership, story: Story, against: Sequence[Opposition]) -> list[Character]:
    if not against:
        raise Invalid("nobody_named", "Name at least one character.", field="against")
    if len({each.character for each in against}) < len(against):
        raise Invalid("named_twice", "Name each character only once.", field="against")
    require_running(story)
    return [_free(story, access.get(actor, Character, each.character)) for each in against]


def _free(story: Story, character: Character) -> Character:
    part = story.participants.filter(character=character).first()
    if not part:
        raise steps.refusal("not_in_story", f"{character.name} is not in this story.")
    require_in_play(character)
    if part.sitting_out:
        raise steps.refusal("sitting_out", f"{character.name} is sitting out.")
    if open_contest(character):
        raise steps.refusal("in_conflict", f"{character.name} is already in an open conflict.")
    return character


def _scene(story: Story, pk: int | None, linked: list[Encounter]) -> Scene | None:
    """Unless one is named, the stones count toward the scene that the encounters are woven into."""
    if pk is None:
        return next((encounter.scene for encounter in linked if encounter.scene_id), None)
    if scene := story.scenes.filter(pk=pk).first():
        return scene
    raise Missing("There is no such scene in this story.")


def _announce(conflict: Conflict, characters: list[Character], linked: list[Encounter]) -> None:
    began = f"A conflict began for {listed(character.name for character in characters)}"
    began += f" against {conflict.foe}" if conflict.foe else ""
    at_stake = f" At stake: {conflict.stakes}" if conflict.stakes else ""
    text = began + (f": “{conflict.title}”" if conflict.title else "")
    text += f", touching on {listed(encounter.name for encounter in linked)}." if linked else "."
    data: dict[str, object] = {
        "title": conflict.title,
        "foe": conflict.foe,
        "stakes": conflict.stakes,
        "tale": f"{began}.{at_stake}",
    }
    if conflict.scene and conflict.scene.revealed:
        data["scene"] = conflict.scene_id
    steps.say(conflict, "conflict.opened", text + at_stake, characters, **data)


def _spend(conflict: Conflict, contest: Contest, against: Opposition) -> None:
    before = steps.side_in(conflict, contest)
    before.check_spend(against.stones, pool=conflict.story.left)
    rolled = steps.roll(conflict.session, against.stones, against.dice, "dice")
    if not rolled:
        return
    side = before.oppose(rolled, burden=contest.character.burden)
    RolledDie.objects.bulk_create(
        RolledDie(contest=contest, roll=Roll.OPPOSITION.value, face=die.face) for die in rolled
    )
    steps.keep(contest, side)
    burden = side.burdened - before.burdened
    _use_up(conflict.story, contest.character, len(rolled), burden)
    _tell_of_spending(conflict, contest.character, side, [die.face for die in rolled], burden)


def _use_up(story: Story, character: Character, stones: int, burden: int) -> None:
    part = story.participants.get(character=character)
    story.spent += stones
    part.spent += stones
    character.burden -= burden
    for row in (story, part, character):
        row.save()


def _tell_of_spending(
    conflict: Conflict, character: Character, side: Side, faces: list[int], burden: int
) -> None:
    text = f"The GM spent {counted(len(faces), 'stone')} against {character.name}"
    text += f" and rolled {steps.faces(faces)}."
    text += " A Burden added one sure success." if burden else ""
    text += f" The opposition has {counted(side.opposition_total, 'success')}."
    data = {"character": character.pk, "dice": faces, "burden": burden}
    steps.say(conflict, "conflict.spent", text, [character], **data)
