"""Narration. Play never waits for it, and it can be added or changed afterwards."""

from campaigns.core.act import command
from campaigns.core.commands.handing_back import rewrite
from campaigns.heel.commands.storing import say
from campaigns.heel.queries.board import Board, board_of
from campaigns.models.campaign import Membership
from campaigns.models.heel import Heel
from heartbreaker.rules.editing import Editing, Seen
from heartbreaker.rules.heel.table import ROLES, Role
from heartbreaker.rules.heel.telling import Part, Spot, teller, tellers
from heartbreaker.rules.text import prose

MAX_CAPTION = 4000
RETOLD = "Narration that was later changed."


@command
def narrate(
    *,
    actor: Membership,
    game: Heel,
    part: Part,
    number: int = 0,
    text: str,
    seen: Seen = None,
    settle: str = "",
) -> None:
    """An empty text rubs out what was told."""
    board = board_of(game)
    role = teller(board.table, (part, number), board.require_seat(actor))
    told = game.captions.filter(part=part, number=number).first()
    now, text = told.text if told else "", prose(text, "text", most=MAX_CAPTION)
    with Editing(seen, settle) as edit:
        # Two settings cannot be joined: the battle is in one place. A value ignores line breaks.
        if part == "setting" and text.split() != now.split():
            text = edit.value("text", text, now, label="The setting")
        else:
            text = edit.text("text", text, now, most=MAX_CAPTION)
    _caption(board, role, (part, number), text)


def tell_with_move(board: Board, role: Role, spot: Spot, text: str) -> None:
    """Adds to what has been told, since a scenario can come with both the draw and the stake."""
    if text := prose(text, "text", most=MAX_CAPTION):
        told = board.game.captions.filter(part=spot[0], number=spot[1]).first()
        whole = f"{told.text}\n{text}" if told and told.text != text else text
        _caption(board, role, spot, prose(whole, "text", most=MAX_CAPTION))


def _caption(board: Board, role: Role, spot: Spot, text: str) -> None:
    part, number = spot
    told = board.game.captions.filter(part=part, number=number)
    was = told.values_list("text", flat=True).first() or ""
    lines = board.game.session.events.filter(kind="heel.told", data__part=part)
    if tellers(board.table)[spot] == ROLES and (writer := board.seats[role].member):
        last_teller = lines.order_by("seq").values_list("actor", flat=True).last()
        rewrite(writer, board.game, [was], [text], last_teller)
    if not text and not told.delete()[0]:
        return
    if text and not told.update(text=text):
        board.game.captions.create(part=part, number=number, text=text)
    facts: dict[str, object] = {"part": part, "number": number}
    if was not in text:  # The old words leave the log, as those of a line of the feed do.
        lines.filter(data__number=number).update(text=RETOLD)
        facts["hides"] = True
    said = f"told the {part}: {text}" if text else f"rubbed out the {part}."
    say(board, role, "told", f"{board.persona(role)} {said}", **facts)
