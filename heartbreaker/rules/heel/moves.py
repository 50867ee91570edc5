"""Each move gives a new game, or a refusal."""

from dataclasses import replace
from random import Random

from heartbreaker.rules.errors import Forbidden, Invalid, Refusal
from heartbreaker.rules.heel.game import Game, Notes, view
from heartbreaker.rules.heel.table import NOTES, SLIPS, Episode, Pair, Phase, Role, Tableau, Tokens

_AS_THINGS_STAND: dict[Phase, str] = {
    "setup": "The slips have not been dealt yet.",
    "draw": "The villain draws two slips next.",
    "stake": "The villain divides the tokens next.",
    "pick": "The hero picks a slip next.",
    "battle": "The episodes are over, and the final battle is on.",
}


def deal(game: Game, chance: Random) -> Game:
    """Each player secretly notes four slips, and no slip is noted twice."""
    require_undealt(game.table)
    return Game(replace(game.table, dealt=True), _noted(chance.sample(SLIPS, 2 * NOTES)))


def deal_to_fit(table: Tableau, chance: Random) -> Game:
    """Fresh notes that agree with every pick so far, for a game that was copied without its own."""
    seen = view(Game(table), None)
    weak = seen.known_weak | set(chance.sample(sorted(seen.suspects), seen.at_large))
    safe = [slip for slip in SLIPS if slip not in weak]
    return Game(table, _noted(chance.sample(safe, 2 * NOTES)))


def draw(game: Game, role: Role, chance: Random) -> Game:
    """The villain opens an episode with two slips drawn at random."""
    _require_role(role, "villain", "draws the slips")
    _require_phase(game.table, "draw")
    first, second = chance.sample(game.table.pile, 2)
    return lay(game, (first, second))


def lay(game: Game, drawn: Pair) -> Game:
    return _with_episode(game, Episode(game.table.episode_number, drawn))


def stake(game: Game, role: Role, tokens: Pair) -> Game:
    """The villain divides the episode's tokens between its two slips, in any way."""
    _require_role(role, "villain", "divides the tokens")
    _require_phase(game.table, "stake")
    episode = game.table.episodes[-1]
    if min(tokens) < 0:
        raise Invalid("negative_stake", "A slip cannot hold fewer than 0 tokens.", field="tokens")
    if sum(tokens) != episode.number:
        detail = (
            f"In episode {episode.number} the two piles must add up to {episode.number}, "
            f"not {sum(tokens)}."
        )
        raise Refusal("wrong_stake", detail, rule="heel", field="tokens")
    return _with_episode(game, replace(episode, stake=tokens))


def pick(game: Game, role: Role, slip: int) -> Game:
    """The hero faces one of the two slips, and all learn whether it is a weakness."""
    _require_role(role, "hero", "picks a slip")
    if slip not in SLIPS:
        raise Invalid("no_such_slip", "There are ten slips, numbered 1 to 10.", field="slip")
    _require_phase(game.table, "pick")
    episode = game.table.episodes[-1]
    if slip not in episode.drawn:
        first, second = episode.drawn
        detail = f"Slip {slip} was not drawn: pick slip {first} or slip {second}."
        raise Refusal("slip_not_drawn", detail, rule="heel", field="slip")
    episode = replace(episode, picked=slip, weakness=slip in game.notes.weaknesses)
    return _with_episode(game, episode)


def strike(game: Game, role: Role) -> Game:
    """A turn of the final battle costs a token."""
    table = game.table
    require_battle(table)
    if role != table.striker:
        raise Refusal("not_your_turn", f"It is the {table.striker}’s turn to strike.", rule="heel")
    cost = Tokens(hero=-1) if role == "hero" else Tokens(villain=-1)
    table = replace(table, tokens=table.tokens + cost, strikes=table.strikes + 1)
    return replace(game, table=table)


def concede(game: Game, role: Role) -> Game:
    """The other player wins."""
    require_unended(game.table)
    if not game.table.dealt:
        detail = "There is nothing to concede before the deal: abandon the game instead."
        raise Refusal("not_dealt", detail, rule="heel")
    return replace(game, table=replace(game.table, conceded=role))


def abandon(game: Game) -> Game:
    """Nobody wins."""
    require_unended(game.table)
    return replace(game, table=replace(game.table, abandoned=True))


def require_unended(table: Tableau) -> None:
    if table.ended:
        raise Refusal("game_over", "This game has ended.", rule="heel")


def require_battle(table: Tableau) -> None:
    _require_phase(table, "battle")


def require_undealt(table: Tableau) -> None:
    """The deal happens once, and locks the slips."""
    require_unended(table)
    if table.dealt:
        raise Refusal("already_dealt", "The slips have been dealt, which locks them.", rule="heel")


def _noted(slips: list[int]) -> Notes:
    return Notes(hero=tuple(sorted(slips[:NOTES])), villain=tuple(sorted(slips[NOTES:])))


def _require_phase(table: Tableau, phase: Phase) -> None:
    require_unended(table)
    if table.phase != phase:
        raise Refusal("wrong_phase", _AS_THINGS_STAND[table.phase], rule="heel")


def _require_role(role: Role, needed: Role, does: str) -> None:
    if role != needed:
        raise Forbidden("not_your_role", f"Only the {needed} {does}.", rule="heel")


def _with_episode(game: Game, episode: Episode) -> Game:
    """The game with its latest episode as given, and that episode's winnings paid."""
    table = game.table
    episodes, tokens = (*table.played, episode), table.tokens + episode.winnings
    return replace(game, table=replace(table, episodes=episodes, tokens=tokens))
