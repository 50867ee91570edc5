"""What the forms of an encounter post to."""

from campaigns.commands.story import encounters, prompts, scenes
from campaigns.models.campaign import Membership
from campaigns.models.story import Encounter
from campaigns.web import routes
from campaigns.web.posted import Posted


@routes.action("encounters/<int:pk>/prepare/", on=Encounter)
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
    )


@routes.action("encounters/<int:pk>/take/", on=Encounter)
def take_prompt(posted: Posted, viewer: Membership, encounter: Encounter) -> None:
    prompts.take_prompt(actor=viewer, encounter=encounter, key=posted.text("key"))


@routes.action("encounters/<int:pk>/another/", on=Encounter)
def pass_over_prompt(posted: Posted, viewer: Membership, encounter: Encounter) -> None:
    prompts.pass_over_prompt(actor=viewer, encounter=encounter)


@routes.action("encounters/<int:pk>/mark/", on=Encounter)
def mark_encounter(posted: Posted, viewer: Membership, encounter: Encounter) -> None:
    encounters.mark_encounter(actor=viewer, encounter=encounter, played=posted.flag("played"))


@routes.action("encounters/<int:pk>/reveal/", on=Encounter)
def reveal_encounter(posted: Posted, viewer: Membership, encounter: Encounter) -> None:
    encounters.reveal_encounter(actor=viewer, encounter=encounter, revealed=posted.flag("revealed"))


@routes.action("encounters/<int:pk>/unweave/", on=Encounter)
def unweave_encounter(posted: Posted, viewer: Membership, encounter: Encounter) -> None:
    scenes.unweave(actor=viewer, encounter=encounter)
