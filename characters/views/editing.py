from collections.abc import Callable
from dataclasses import replace
from functools import partial

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from campaigns.core.access import require_gm
from campaigns.core.control import require_control
from campaigns.models.campaign import Membership
from characters.commands import editing
from characters.commands.merging import Edit
from characters.forms import CorrectionForm, SheetForm
from characters.models import Character
from characters.queries.versions import version_of
from characters.views.frame import character_page
from characters.views.layout import form_layout
from characters.views.sheet_form import filled_in, sealed, unsealed
from heartbreaker.web.posted import Posted


def edit_sheet(request: HttpRequest, viewer: Membership, character: Character) -> HttpResponse:
    require_control(viewer, character, "edit this sheet")
    return _form(request, viewer, character, correcting=False)


def correct_sheet(request: HttpRequest, viewer: Membership, character: Character) -> HttpResponse:
    require_gm(viewer, "correct a sheet")
    return _form(request, viewer, character, correcting=True)


def save_edit(posted: Posted, viewer: Membership, character: Character) -> str | HttpResponse:
    require_control(viewer, character, "edit this sheet")
    return _save(posted, viewer, character, SheetForm, editing.edit_character)


def save_correction(posted: Posted, viewer: Membership, character: Character) -> str | HttpResponse:
    require_gm(viewer, "correct a sheet")
    correct = partial(editing.correct_character, reason=posted.text("reason"))
    return _save(posted, viewer, character, CorrectionForm, correct)


def _form(
    request: HttpRequest, viewer: Membership, character: Character, *, correcting: bool
) -> HttpResponse:
    version = version_of(character, viewer.campaign.rules)
    return character_page(
        request,
        viewer,
        character,
        "edit",
        base=sealed(replace(version, seq=viewer.campaign.seq)),
        form=(CorrectionForm if correcting else SheetForm)(sheet=version.sheet),
        correcting=correcting,
        reshaping=correcting or not character.first_sheet,
        budgeted=not character.first_sheet,
        **form_layout(version, viewer.campaign.rules),
    )


def _save(
    posted: Posted,
    viewer: Membership,
    character: Character,
    kind: type[SheetForm],
    save: Callable[..., None],
) -> str | HttpResponse:
    base = unsealed(posted, viewer.campaign.rules.known_categories)
    living = character.status != Character.Status.DEAD and base.sheet.life.unchecked > 0
    mine = filled_in(posted, base, kind, living=living)
    answers = posted.flag("give_way"), posted.text("overrule"), posted.text("settle")
    save(actor=viewer, character=character, edit=Edit(base, mine, *answers))
    return reverse("sheet", args=[character.pk])
