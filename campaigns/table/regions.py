"""What a draw, a reason, a cast and a stop redraw: parts of one side, a hand, and the GM's Undo."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from campaigns.core.regions import NotEnough, Screen, Update, narrow, region
from campaigns.models.event import Event, Undo
from campaigns.table.queries.conflicts import SideNow, side_key, side_now
from campaigns.table.queries.sessions import seat_now
from campaigns.table.queries.sides import to_draw_on

DREW, EXPLAINED, STOOD = "conflict.drew", "conflict.explained", "conflict.stood"

CAST = "conflict.cast"

narrow(DREW, EXPLAINED, STOOD, CAST)


@region(DREW, EXPLAINED, STOOD, CAST)
def sides(update: Update) -> Iterator[str]:
    for event in update.events:
        which = event.conflict_id or 0, event.data.get("target", event.data)["character"]
        # A side that is over, or undone, is about to be fetched whole.
        if now := update.once(("side", which), partial(side_now, update.viewer.campaign, *which)):
            yield from _side(update, event, now)


@region(CAST, screens=[Screen.TABLE])
def hands(update: Update) -> Iterator[str]:
    for event in update.events:
        caster = event.data["character"]
        seat = update.once(("seat", caster), partial(seat_now, event.session_id or 0, caster))
        # With their last stone goes every offer to cast it.
        if not seat or not seat.hand.held:
            raise NotEnough
        yield update.draw("table/parts/held.html", caster, id=caster, hand=seat.hand)


@region("", screens=[Screen.TABLE])
def latest_act(update: Update) -> Iterator[str]:
    acts = [event for event in update.events if event.undo != Undo.NOBODY]
    if acts and update.viewer.is_gm:
        yield update.draw("table/gm/undo.html", acts[-1].seq, act=acts[-1])


def _side(update: Update, event: Event, now: SideNow) -> Iterator[str]:
    viewer, side = update.viewer.as_player() if now.by_computer else update.viewer, now.side
    key = side_key(event.conflict_id or 0, side.character)
    rolling = viewer.plays and viewer.pk == now.owner and not viewer.is_gm

    def draw(part: str, audience: object = None, **more: object) -> str:
        context = {"side": side, "key": key, "conflict": event.conflict_id, **more}
        return update.draw(f"table/{part}.html", (key, audience), **context)

    if event.kind == DREW:
        number = event.data["number"]
        for rolled in side.dice[number - 1 : number]:
            yield draw("side/die", number, rolled=rolled, number=number)
        yield draw("side/total")
        if update.screen is Screen.TABLE:
            yield draw("parts/boxes_left", id=side.character, count=side.boxes_left)
    if event.kind == CAST:
        mine = viewer.plays and viewer.pk == now.owner
        yield draw("side/rolls", mine, side=replace(side, mine=mine), foe_target=now.foe_target)
    if not rolling:
        yield draw("side/verdict", viewer.is_gm, gm=viewer.is_gm)
    else:
        yield draw("turn/stop")
        yield draw("turn/reason")
        for trait in to_draw_on(now.sheet, {die.trait for die in side.dice}):
            if trait.id == event.data.get("trait"):
                yield draw("turn/trait", trait.id, trait=trait)
    if viewer.plays and not viewer.is_gm:
        yield draw("turn/mark")
