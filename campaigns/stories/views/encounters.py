"""What the forms of an encounter post to."""

from campaigns.models.campaign import Membership
from campaigns.models.story import Encounter
from campaigns.stories.commands import encounters, prompts, scenes
from heartbreaker.web.posted import Posted


def prepare_encounter(posted: Posted, viewer: Membership, encounter: Encounter) -> None:
    restaked = posted.edited("stones") is not None
    stones = posted.maybe_number("stones") if restaked else None
    encounters.prepare_encounter(
        actor=viewer,
        encounter=encounter,
        title=posted.edited("title"),
        notes=posted.edited("notes"),
        stones=stones,
        clear_stones=restaked and stones is None,
        seen=posted.seen("title", "notes", "stones"),
        settle=posted.text("settle"),
    )


def take_prompt(posted: Posted, viewer: Membership, encounter: Encounter) -> None:
    prompts.take_prompt(actor=viewer, encounter=encounter, key=posted.text("key"))


def pass_over_prompt(posted: Posted, viewer: Membership, encounter: Encounter) -> None:
    prompts.pass_over_prompt(actor=viewer, encounter=encounter)


def mark_encounter(posted: Posted, viewer: Membership, encounter: Encounter) -> None:
    encounters.mark_encounter(actor=viewer, encounter=encounter, played=posted.flag("played"))


def reveal_encounter(posted: Posted, viewer: Membership, encounter: Encounter) -> None:
    encounters.reveal_encounter(actor=viewer, encounter=encounter, revealed=posted.flag("revealed"))


def unweave_encounter(posted: Posted, viewer: Membership, encounter: Encounter) -> None:
    scenes.unweave(actor=viewer, encounter=encounter)
