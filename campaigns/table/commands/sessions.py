"""Opening an evening, taking seats, and the reckoning that ends it."""

from collections.abc import Mapping, Sequence

from django.utils import timezone

from campaigns.chronicle.commands import narrate
from campaigns.core import access
from campaigns.core.act import command, record
from campaigns.core.control import on_behalf, require_control, require_in_play
from campaigns.models.campaign import Membership
from campaigns.models.conflict import Conflict
from campaigns.models.event import Event, Undo
from campaigns.models.session import Holding, Seat, Session
from campaigns.table.queries.reckoning import reckon, require_open
from campaigns.table.queries.sessions import evenings, open_evening, require_evening
from characters.commands.storing import refresh_boxes
from characters.models import Character
from heartbreaker.rules.errors import Invalid, Refusal
from heartbreaker.rules.ratings import Hand, Reckoning, Token, fill_hand, ratings_in_play
from heartbreaker.rules.sheet import Ratings
from heartbreaker.rules.wording import listed


@command
def open_session(*, actor: Membership, characters: Sequence[int] = ()) -> Session:
    access.require_gm(actor, "open a session")
    if already := open_evening(actor):
        raise Refusal("session_open", f"Session {already.number} is already open.")
    session = evening(actor, undo=Undo.GM)
    for pk in dict.fromkeys(characters):
        seat(session, access.get(actor, Character, pk))
    return session


@command
def take_seat(*, actor: Membership, session: Session, character: int) -> None:
    require_evening(session)
    who = access.get(actor, Character, character)
    require_control(actor, who, "take their seat")
    require_open(session)
    if session.seats.filter(character=who).exists():
        detail = f"{who.name} already has a seat. A hand is filled once a session."
        raise Refusal("already_seated", detail, rule="ratings")
    seat(session, who, on_behalf(actor, who), undo=Undo.GM)


@command
def end_session(
    *,
    actor: Membership,
    session: Session,
    waive: Mapping[int, int] | None = None,
    narration: str = "",
) -> None:
    """`waive` is how much Burden to let off, by character."""
    require_evening(session)
    access.require_gm(actor, "end a session")
    require_open(session)
    if session.conflicts.filter(status=Conflict.Status.OPEN).exists():
        detail = "A session cannot end with a conflict open. Resolve it or call it off first."
        raise Refusal("conflict_open", detail, rule="ratings")
    refreshed = " Every box but Life is refreshed." if session.rules.refresh == "session" else ""
    text = f"Session {session.number} ended.{refreshed}"
    narrate(actor, _say(session, "session.ended", text, refreshed=bool(refreshed)), narration)
    _settle(session, dict(waive or {}))
    if refreshed:
        refresh_boxes(c for c in Character.objects.filter(seats__session=session) if not c.departed)
    session.ended_at = timezone.now()
    session.save()


def evening(actor: Membership, undo: Undo = Undo.NOBODY) -> Session:
    """The session that is open, opening one if need be, which is undone with what needed it."""
    latest = evenings(actor).first()
    if latest and not latest.ended_at:
        return latest
    number, options = latest.number + 1 if latest else 1, actor.campaign.rules.dump()
    session = Session.objects.create(campaign=actor.campaign, number=number, ruleset=options)
    _say(session, "session.opened", f"Session {number} began.", undo=undo)
    return session


def seat(session: Session, character: Character, aside: str = "", undo: Undo = Undo.NOBODY) -> None:
    """Gives them a seat and fills their hand, unless they have one."""
    require_in_play(character)
    if session.seats.filter(character=character).exists():
        return
    place = Seat.objects.create(session=session, character=character, member_id=character.owner_id)
    own = Ratings(**character.ratings) if character.ratings else None
    hand = {t: n for t, n in fill_hand(ratings_in_play(own, session.rules.ratings)).items() if n}
    Holding.objects.bulk_create(Holding(seat=place, kind=t.value, count=n) for t, n in hand.items())
    text = f"{character.name} took a seat{_holding(hand)}.{aside}"
    _say(
        session,
        "session.seated",
        text,
        character,
        undo=undo,
        hand={t.value: n for t, n in hand.items()},
    )


def _holding(hand: Hand) -> str:
    return f", with {listed(map(Token.counted, hand, hand.values()))}" if hand else ""


def _settle(session: Session, waive: dict[int, int]) -> None:
    for place, character, reckoning in reckon(session):
        _burden(session, place, character, reckoning, waive.pop(character.pk, 0))
    if waive:
        detail = "Burden can be waived only for a character who has a seat."
        raise Invalid("bad_waiver", detail, rule="ratings", field="waive")


def _burden(
    session: Session, place: Seat, character: Character, reckoning: Reckoning, waived: int
) -> None:
    place.burden, place.waived = reckoning.burden(waived), waived
    place.save()
    character.burden += place.burden
    character.save()
    if reckoning.due:
        why = f"{reckoning.in_hand} left in hand, {reckoning.cast_on_self} cast on their own roll"
        why += f", {waived} waived" if waived else ""
        text = f"{character.name} took {place.burden or 'no'} Burden ({why})."
        _say(
            session,
            "session.reckoned",
            text,
            character,
            burden=place.burden,
            waived=waived,
            in_hand=reckoning.in_hand,
            cast_on_self=reckoning.cast_on_self,
        )


def _say(
    session: Session,
    kind: str,
    text: str,
    character: Character | None = None,
    undo: Undo = Undo.GM,
    **facts: object,
) -> Event:
    data = {"session": session.pk, "number": session.number, **facts}
    data |= {"character": character.pk} if character else {}
    about = [character] if character else []
    return record(kind, text, data=data, session=session, characters=about, undo=undo)
