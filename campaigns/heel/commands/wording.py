"""What the log says of each move of Achilles' Heel, and what the computer narrates."""

from campaigns.heel.queries.board import Board
from campaigns.heel.queries.lines import lines_for
from heartbreaker.rules.heel.table import Role, opponent
from heartbreaker.rules.heel.telling import Spot
from heartbreaker.rules.wording import counted, listed


def drew(board: Board) -> str:
    episode = board.table.episodes[-1]
    slips = _quoted(board, episode.drawn)
    return f"Episode {episode.number}: {board.persona('villain')} drew {slips}."


def staked(board: Board) -> str:
    episode = board.table.episodes[-1]
    piles = zip(episode.stake or (), episode.drawn, strict=True)
    laid = " and ".join(f"{_tokens(count)} on “{board.slips[slip]}”" for count, slip in piles)
    return f"{board.persona('villain')} put {laid}."


def picked(board: Board) -> str:
    episode = board.table.episodes[-1]
    hero, villain = board.persona("hero"), board.persona("villain")
    faced, won = f"{hero} faced “{board.slips[episode.picked or 0]}”", episode.winnings
    if episode.weakness:
        return f"{faced}: a weakness! {villain} took {_tokens(won.villain)}."
    return f"{faced}: safe. {hero} took {_tokens(won.hero)}, and {villain} {won.villain}."


def struck(board: Board, role: Role) -> str:
    return f"{board.persona(role)} struck, and has {_tokens(board.table.tokens.of(role))} left."


def ended(board: Board) -> str:
    winner = board.table.winner
    assert winner
    victor, loser = board.persona(winner), board.persona(opponent(winner))
    how = f"{loser} conceded to {victor}" if board.table.conceded else f"{victor} defeated {loser}"
    weaknesses = _quoted(board, board.state.notes.weaknesses)
    return f"{how} in Achilles’ Heel. The hero’s weaknesses were {weaknesses}."


def stock_line(board: Board, spot: Spot) -> str:
    return lines_for(board, spot, board.game.captions.values_list("text", flat=True))[0]


def _quoted(board: Board, slips: tuple[int, ...]) -> str:
    return listed(f"“{board.slips[slip]}”" for slip in slips)


def _tokens(count: int) -> str:
    return counted(count, "token")
