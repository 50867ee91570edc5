"""What the table's commands share: its dice, its checks, and how it speaks."""

import secrets
from collections.abc import Iterable, Sequence

from campaigns.core import access
from campaigns.core.act import record
from campaigns.models.campaign import Membership
from campaigns.models.conflict import Conflict, Contest
from campaigns.models.event import Event, Undo
from campaigns.models.session import Session
from campaigns.table.queries.sides import contests_with_dice, side_of
from characters.models import Character
from characters.queries.values import sheet_of
from heartbreaker.rules import dice
from heartbreaker.rules.conflict import Side
from heartbreaker.rules.errors import Refusal
from heartbreaker.rules.wording import counted, listed


def d6() -> int:
    return secrets.choice(dice.FACES)


def roll(session: Session, count: int, typed: Sequence[int], field: str) -> tuple[dice.Die, ...]:
    return dice.roll(count, typed, d6=d6 if session.rules.dice == "server" else None, field=field)


def require_open(conflict: Conflict) -> None:
    if conflict.status != Conflict.Status.OPEN:
        raise refusal("conflict_over", "This conflict is over.")


def contest_in(conflict: Conflict, actor: Membership, character: int) -> Contest:
    require_open(conflict)
    if contest := contests_with_dice().filter(conflict=conflict, character=character).first():
        return contest
    name = access.get(actor, Character, character).name
    raise refusal("not_in_conflict", f"{name} is not in this conflict.")


def side_in(conflict: Conflict, contest: Contest) -> Side:
    return side_of(contest, sheet_of(contest.character), conflict.story.rules.foe_target)


def keep(contest: Contest, side: Side) -> None:
    """Its dice and stones are rows of their own."""
    contest.stones = len(side.opposition)
    contest.burdened, contest.standing = side.burdened, side.standing
    contest.save()


def say(conflict: Conflict, kind: str, text: str, about: list[Character], **data: object) -> Event:
    return record(kind, text, data=data, conflict=conflict, characters=about, undo=Undo.GM)


def refusal(code: str, detail: str) -> Refusal:
    return Refusal(code, detail, rule="conflicts")


def faces(rolled: Iterable[int]) -> str:
    return listed(rolled) or "no dice"


def score(side: Side) -> str:
    return f"{counted(side.own_total, 'success')} against {side.opposition_total}"
