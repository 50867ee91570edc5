"""An encounter's prep, and what its forms post to."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.core.access import require_gm
from campaigns.journal.views.acts import require_no_more_readers
from campaigns.models.campaign import Membership
from campaigns.models.journal import Secrecy
from campaigns.models.story import Encounter
from campaigns.stories.commands import encounters, prompts, rolling, scenes
from campaigns.stories.forms import EncounterForm
from campaigns.stories.queries.ideas import idea_for
from campaigns.stories.queries.plans import encounter_view
from campaigns.stories.views.changes import posted_changes
from heartbreaker.web.posted import Posted


def encounter_prep(request: HttpRequest, viewer: Membership, encounter: Encounter) -> HttpResponse:
    require_gm(viewer, "prepare an encounter")
    context = {
        "encounter": encounter_view(viewer, encounter),
        "story": encounter.story,
        "idea": idea_for(viewer, encounter),
        "others": [each for each in encounter.story.scenes.all() if each.pk != encounter.scene_id],
        "form": EncounterForm(),
    }
    return render(request, "stories/encounter_prep.html", context)


def prepare_encounter(posted: Posted, viewer: Membership, encounter: Encounter) -> None:
    """Its other buttons `hide` the prep before what was typed is saved, or `take` an idea after."""
    require_gm(viewer, "prepare an encounter")
    if posted.flag("hide"):
        encounters.reveal_encounter(actor=viewer, encounter=encounter, revealed=False)
    elif encounter.revealed:
        require_no_more_readers(posted, Secrecy.PUBLIC)
    if (key := posted.text("take")) and (idea := idea_for(viewer, encounter, key)):
        posted.require_shown(idea.title, idea.text)
    if typed := posted_changes(posted, EncounterForm):
        encounters.prepare_encounter(
            actor=viewer,
            encounter=encounter,
            clear_stones=typed.get("stones", 0) is None,
            seen=posted.seen(),
            settle=posted.text("settle"),
            **typed,
        )
    if key:
        prompts.take_prompt(actor=viewer, encounter=encounter, key=key)


def roll_angle(posted: Posted, viewer: Membership, encounter: Encounter) -> None:
    rolling.roll_angle(actor=viewer, encounter=encounter)


def take_prompt(posted: Posted, viewer: Membership, encounter: Encounter) -> None:
    prompts.take_prompt(actor=viewer, encounter=encounter, key=posted.text("key"))


def pass_over_prompt(posted: Posted, viewer: Membership, encounter: Encounter) -> None:
    prompts.pass_over_prompt(actor=viewer, encounter=encounter)


def mark_encounter(posted: Posted, viewer: Membership, encounter: Encounter) -> None:
    encounters.mark_encounter(actor=viewer, encounter=encounter, played=posted.flag("played"))


def reveal_encounter(posted: Posted, viewer: Membership, encounter: Encounter) -> None:
    """The page sends the prep as it reads there, since saving it may have merged in more."""
    require_gm(viewer, "reveal prep")
    if revealed := posted.flag("revealed"):
        posted.require_shown_in_fields(
            title=encounter.title, notes=encounter.notes, stones=encounter.stones
        )
    encounters.reveal_encounter(actor=viewer, encounter=encounter, revealed=revealed)


def unweave_encounter(posted: Posted, viewer: Membership, encounter: Encounter) -> None:
    posted.require_shown(encounter.scene_id)
    scenes.unweave(actor=viewer, encounter=encounter)
