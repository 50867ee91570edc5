"""The table's dialogs, each loaded when it is opened. One that has lost its point is a 404."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.core import access
from campaigns.core.access import require_gm, require_player
from campaigns.core.control import owns
from campaigns.core.queries.events import undoable_for
from campaigns.models.campaign import Campaign, Membership
from campaigns.models.conflict import Conflict
from campaigns.models.story import Story
from campaigns.table.forms import EndingForm, NatureForm, OpeningForm
from campaigns.table.queries.overview import table, tv_code
from campaigns.table.queries.screen import screen
from campaigns.table.queries.targets import Proposals, cues
from characters.models import Character
from characters.queries.values import sheet_of
from heartbreaker.rules.errors import Forbidden, Missing
from heartbreaker.web.posted import Posted


def left_to_play(request: HttpRequest, viewer: Membership, story: Story) -> HttpResponse:
    require_gm(viewer, "see what is left to play")
    return _dialog(request, "left_to_play", cues=_cues(viewer, story)[0])


def new_conflict(request: HttpRequest, viewer: Membership, story: Story) -> HttpResponse:
    """From the `scene` or the `encounter` that the query names, or else improvised."""
    require_gm(viewer, "open a conflict")
    asked, (proposals, typed) = Posted(request), _cues(viewer, story)
    context = {"story": proposals.story, "typed": typed, "form": OpeningForm()}
    if pk := asked.maybe_number("encounter"):
        for target in proposals.targets:
            for encounter in target.encounters:
                if encounter.id == pk:
                    return _dialog(
                        request, "encounter", **context, target=target, encounter=encounter
                    )
        raise Missing
    if pk := asked.maybe_number("scene"):
        for cue in proposals.scenes:
            if cue.scene and cue.scene.id == pk:
                return _dialog(request, "oppose", **context, cue=cue, scene=story.scenes.get(pk=pk))
        raise Missing
    return _dialog(request, "oppose", **context, cue=proposals.improvised)


def casting(request: HttpRequest, viewer: Membership, conflict: Conflict) -> HttpResponse:
    require_player(viewer, "cast a stone or a die")
    return _of_side(request, viewer, conflict, "cast")


def acting_for(request: HttpRequest, viewer: Membership, conflict: Conflict) -> HttpResponse:
    require_gm(viewer, "act for a player")
    character = access.get(viewer, Character, Posted(request).number("character"))
    return _of_side(request, viewer, conflict, "act_for", undoable=undoable_for(viewer, character))


def sparing(request: HttpRequest, viewer: Membership, conflict: Conflict) -> HttpResponse:
    require_gm(viewer, "spare a character")
    return _of_side(request, viewer, conflict, "spare", form=EndingForm())


def at_a_glance(request: HttpRequest, viewer: Membership, character: Character) -> HttpResponse:
    """Their unchecked traits, to read and not to roll."""
    shown = table(viewer, scenes=False)
    if not (seated := next((each for each in shown.characters if each.id == character.pk), None)):
        raise Missing
    return _dialog(request, "glance", character=seated, table=shown, form=NatureForm())


def last_box(request: HttpRequest, viewer: Membership, character: Character) -> HttpResponse:
    if not owns(viewer, character):
        raise Forbidden("not_yours", f"Only {character.name}’s player can check their last box.")
    life = sheet_of(character).life
    return _dialog(request, "last_box", character=character, life=life, form=EndingForm())


def evening(request: HttpRequest, viewer: Membership, campaign: Campaign) -> HttpResponse:
    require_gm(viewer, "run the evening")
    return _dialog(request, "evening", table=table(viewer), tv_code=tv_code(viewer))


def _cues(viewer: Membership, story: Story) -> tuple[Proposals, bool]:
    shown = table(viewer)
    if not (found := next((each for each in cues(shown) if each.story.id == story.pk), None)):
        raise Missing
    return found, shown.typed_dice


def _of_side(
    request: HttpRequest, viewer: Membership, conflict: Conflict, name: str, **more: object
) -> HttpResponse:
    character, shown = Posted(request).number("character"), screen(viewer, scenes=False)
    place = shown.unresolved(conflict.pk, character)
    context = {"place": place, "side": place.side, "conflict": place.conflict, "screen": shown}
    return _dialog(request, name, **context, **more)


def _dialog(request: HttpRequest, name: str, /, **context: object) -> HttpResponse:
    return render(request, f"table/dialogs/{name}.html", context)
