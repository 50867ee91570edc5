from collections import Counter
from itertools import cycle, islice

from django.http import HttpRequest, HttpResponse

from campaigns.core.control import controls, require_control
from campaigns.core.queries.events import undoable_for
from campaigns.models.campaign import Membership
from characters.commands import spending
from characters.forms import PurchaseForm, ShareRow
from characters.models import Character
from characters.queries.rewards import Offer, cannot_spend, ledger, offers
from characters.queries.values import sheet_of
from characters.views.frame import character_page
from heartbreaker.rules.errors import Invalid, Problem
from heartbreaker.rules.rewards import (
    IMPROVED_ITEM_BOXES,
    NEW_ITEM_BOXES,
    PURCHASES,
    Order,
    unavailable,
)
from heartbreaker.rules.sheet import Sheet, Tag
from heartbreaker.web.forms import Form, require_valid
from heartbreaker.web.posted import Posted

BOXES_TO_SHARE = {"new_item": NEW_ITEM_BOXES, "improve_item": IMPROVED_ITEM_BOXES}
NAMED = {"new_trait", "new_item"}
# What only the whole order shows, and the field that would mend it.
BESIDE = {"has_trait": "name", "has_item": "name", "wrong_boxes": "share", "named_twice": "share"}


def rewards(request: HttpRequest, viewer: Membership, character: Character) -> HttpResponse:
    sheet = sheet_of(character)
    offered = offers(viewer, character, sheet)
    return character_page(
        request,
        viewer,
        character,
        "rewards",
        sheet=sheet,
        offers=[] if character.departed else offered,
        closed=_closed(viewer, character, offered),
        ledger=ledger(viewer, character),
        undoable=undoable_for(viewer, character),
        categories=viewer.campaign.rules.categories,
        form=PurchaseForm(),
        row=ShareRow(),
    )


def spend_reward(posted: Posted, viewer: Membership, character: Character) -> None:
    require_control(viewer, character, "spend their Rewards")
    kind, sheet = posted.text("kind"), sheet_of(character)
    if refusal := cannot_spend(character) or (kind in PURCHASES and unavailable(sheet, kind)):
        raise refusal
    posted.require_shown(_bought_on(posted, sheet))
    shares = ShareRow.all_in(posted.fields)
    require_valid((PurchaseForm if kind in NAMED else Form)(posted.fields), *shares)
    order = Order(
        kind,
        name=posted.text("name"),
        category=posted.text("category") or None,
        tag=posted.choice("tag", Tag) if posted.text("tag") else None,
        trait=posted.maybe_number("trait"),
        item=posted.maybe_number("item"),
        traits=_dealt(posted.texts("share"), BOXES_TO_SHARE.get(kind, 0)),
    )
    try:
        spending.spend_reward(actor=viewer, character=character, order=order)
    except Problem as problem:
        problem.field = BESIDE.get(problem.code, problem.field)
        raise


def _bought_on(posted: Posted, sheet: Sheet) -> object:
    """The part of the sheet that the purchase changes. A new name is refused if it is taken."""
    boxes = {trait.id: trait.boxes for trait in sheet.traits}.get(posted.maybe_number("trait"))
    shape = {item.id: item.shape for item in sheet.items}.get(posted.maybe_number("item"))
    parts = {"add_box": boxes, "heal": sheet.life.checked, "improve_item": shape}
    return parts.get(posted.text("kind"))


def _closed(viewer: Membership, character: Character, offered: list[Offer]) -> str | None:
    """What bars every purchase is said once."""
    if all(offer.unavailable for offer in offered):
        return offered[0].unavailable
    return None if controls(viewer, character) else f"These are {character.owner.name}’s to spend."


def _dealt(typed: list[str], boxes: int) -> tuple[tuple[str, int], ...]:
    """An item's boxes go round the traits that are named, which allows every way to split them."""
    names = [name.strip() for name in typed if name.strip()]
    if len(names) > boxes:
        raise Invalid("too_many_traits", f"Name at most {boxes} traits.", field="share")
    return tuple(Counter(islice(cycle(names), boxes)).items())
