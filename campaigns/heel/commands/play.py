"""The moves of Achilles' Heel. The computer answers within the same act, by the same commands.

A move may name the `step` that it was meant for, and is then refused if the game has moved on:
a second tap or an old tab never makes the next move by accident.
"""

from collections.abc import Sequence
from dataclasses import replace

from campaigns.core.act import command
from campaigns.heel.commands import storing, wording
from campaigns.heel.commands.narration import narrate, tell_with_move
from campaigns.heel.commands.storing import say, store
from campaigns.heel.queries.board import Board, board_of
from campaigns.models.campaign import Membership
from campaigns.models.campaign import Role as MemberRole
from campaigns.models.heel import Heel
from heartbreaker.rules.errors import Forbidden, Invalid, Refusal
from heartbreaker.rules.heel import moves
from heartbreaker.rules.heel.computer import COMPUTER
from heartbreaker.rules.heel.game import view
from heartbreaker.rules.heel.table import EPISODES, Role
from heartbreaker.rules.heel.telling import Spot, tellers


@command
def deal(*, actor: Membership, game: Heel, text: str = "", step: int | None = None) -> None:
    board, role = _turn_to(actor, game, step)
    _require_ready(board)
    board = store(board, moves.deal(board.state, storing.chance))
    say(board, role, "dealt", f"{board.persona(role)} dealt: each player has noted four slips.")
    tell_with_move(board, role, ("opening", 0), text)
    _pass_turn(board)


@command
def draw(*, actor: Membership, game: Heel, text: str = "", step: int | None = None) -> None:
    board, role = _turn_to(actor, game, step, "villain")
    board = store(board, moves.draw(board.state, role, storing.chance))
    episode = board.table.episodes[-1]
    say(board, role, "drew", wording.drew(board), episode=episode.number, drawn=episode.drawn)
    tell_with_move(board, role, ("scenario", episode.number), text)
    _pass_turn(board, ("scenario", episode.number))


@command
def stake(
    *, actor: Membership, game: Heel, tokens: Sequence[int], text: str = "", step: int | None = None
) -> None:
    board, role = _turn_to(actor, game, step, "villain")
    if len(tokens) != 2:
        raise Invalid("two_piles", "Give two numbers of tokens, one for each slip.", field="tokens")
    board = store(board, moves.stake(board.state, role, (tokens[0], tokens[1])))
    number = board.table.episode_number
    say(board, role, "staked", wording.staked(board), episode=number, tokens=list(tokens))
    tell_with_move(board, role, ("scenario", number), text)
    _pass_turn(board)


@command
def pick(
    *, actor: Membership, game: Heel, slip: int, text: str = "", step: int | None = None
) -> None:
    board, role = _turn_to(actor, game, step, "hero")
    board = store(board, moves.pick(board.state, role, slip))
    episode = board.table.episodes[-1]
    facts = {"episode": episode.number, "slip": slip, "weakness": episode.weakness}
    say(board, role, "picked", wording.picked(board), **facts)
    tell_with_move(board, role, ("choice", episode.number), text)
    setting: list[Spot] = [("setting", 0)] if episode.number == EPISODES else []
    _pass_turn(board, ("choice", episode.number), ("outcome", episode.number), *setting)


@command
def strike(*, actor: Membership, game: Heel, text: str = "", step: int | None = None) -> None:
    board, role = _turn_to(actor, game, step)
    _strike(board, role, text)


@command
def strike_the_rest(
    *, actor: Membership, game: Heel, text: str = "", step: int | None = None
) -> None:
    """The battle holds no choice, so a player may have their remaining blows told for them.

    `text` tells the first of them, and is refused unless it is their turn.
    """
    board, _ = _turn_to(actor, game, step)
    moves.require_battle(board.table)
    roles, striker = board.roles_of(actor), board.table.striker
    if text.strip() and striker not in roles:
        detail = "It is not your turn, so there is no blow to tell yet. Wait, or send no text."
        raise Refusal("not_your_turn", detail, rule="heel", field="text")
    asked = [f"{role}_told_for" for role in roles]
    for name in asked:
        setattr(board.game, name, True)
    board.game.save(update_fields=asked)
    say(board, roles[0], "hurried", f"{actor.name} asked for their remaining blows to be told.")
    if striker in roles:
        _strike(board, striker, text.strip() or _next_blow(board))


@command
def concede(*, actor: Membership, game: Heel, role: Role | None = None) -> None:
    """On one device, `role` says which of the two gives in."""
    board = board_of(game)
    roles = board.require_seat(actor)
    if role is None and len(roles) > 1:
        raise Invalid("required", "Say which of the two concedes.", field="role")
    if role and role not in roles:
        raise Forbidden("not_your_role", f"Only the {role} can concede for the {role}.")
    _pass_turn(store(board, moves.concede(board.state, role or roles[0])))


@command
def abandon(*, actor: Membership, game: Heel) -> None:
    """A GM may end an interlude that its players have left."""
    board = board_of(game)
    role, *_ = board.roles_of(actor) or ([None] if actor.is_gm else board.require_seat(actor))
    board = store(board, moves.abandon(board.state))
    say(board, role, "abandoned", f"{actor.name} abandoned a game of Achilles’ Heel.")


def _strike(board: Board, role: Role, text: str) -> None:
    board = store(board, moves.strike(board.state, role))
    say(board, role, "struck", wording.struck(board, role), strike=board.table.strikes)
    tell_with_move(board, role, ("strike", board.table.strikes), text)
    _pass_turn(replace(board, unattended=False), ("strike", board.table.strikes))


def _next_blow(board: Board) -> str:
    return wording.stock_line(board, ("strike", board.table.strikes + 1))


def _turn_to(
    actor: Membership, game: Heel, step: int | None, mover: Role | None = None
) -> tuple[Board, Role]:
    """Whoever holds both seats moves for the `mover`, or else the one whose turn it is."""
    board = board_of(game)
    roles, turn = board.require_seat(actor), mover or board.table.turn
    if step not in (None, board.table.step):
        raise Refusal("moved_on", "That move has already been made, and the game has moved on.")
    return board, turn if turn and turn in roles else roles[0]


def _require_ready(board: Board) -> None:
    moves.require_undealt(board.table)
    if board.free_seat:
        raise Refusal("seat_empty", f"Nobody has taken the {board.free_seat}’s seat yet.")
    if blank := [number for number, text in board.slips.items() if not text]:
        detail = f"Slip {blank[0]} is blank. Write all ten, or fill the blanks, before the deal."
        raise Refusal("blank_slip", detail, rule="heel", field=f"slip_{blank[0]}")


def _pass_turn(board: Board, *reached: Spot) -> None:
    """What follows any move: the result if it ended the game, and the computer's answer."""
    _computer_tells(board, *reached)
    if winner := board.table.winner:
        facts = {"winner": winner, "weaknesses": board.state.notes.weaknesses}
        say(board, winner, "ended", wording.ended(board), **facts)
        _computer_tells(board, ("ending", 0))
    elif board.computer and board.computer == board.table.turn:
        _computer_moves(board)
    elif board.table.phase == "battle" and board.table.striker in board.told_for:
        _strike(replace(board, unattended=True), board.table.striker, _next_blow(board))


def _computer_tells(board: Board, *spots: Spot) -> None:
    for part, number in spots:
        if board.computer in tellers(board.table)[part, number]:
            text = wording.stock_line(board, (part, number))
            actor, game = _computer(board), board.handed_on()
            narrate(actor=actor, game=game, part=part, number=number, text=text)


def _computer_moves(board: Board) -> None:
    actor, game = _computer(board), board.handed_on()
    player, seen = COMPUTER["easy" if game.easy else "hard"], view(board.state, board.computer)
    match seen.table.phase:
        case "draw":
            draw(actor=actor, game=game)
        case "stake":
            stake(actor=actor, game=game, tokens=player.stake(seen))
        case "pick":
            pick(actor=actor, game=game, slip=player.pick(seen))
        case _:
            strike(actor=actor, game=game)


def _computer(board: Board) -> Membership:
    return Membership.stand_in(board.game.session.campaign, MemberRole.PLAYER)
